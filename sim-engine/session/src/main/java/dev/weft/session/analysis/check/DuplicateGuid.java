package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.topology.Guids;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Two ports with one GUID, or a second node that answers as one that is cabled elsewhere. */
final class DuplicateGuid implements FindingRule {
  @Override
  public void run(CheckContext check) {
    Map<Long, SubnetPort> owners = new HashMap<>();
    for (SubnetPort port : check.subnet.endPorts()) {
      SubnetPort owner = owners.putIfAbsent(port.guid(), port);
      if (owner != null) {
        check.error(
            FindingKind.DUPLICATE_GUID,
            List.of(owner, port),
            "%s and %s both have the port GUID %s"
                .formatted(check.name(owner), check.name(port), Guids.format(port.guid())));
      }
    }
    check.inspection.looseEnds.entrySet().stream()
        .sorted(Comparator.comparing(end -> check.name(end.getKey()).toString()))
        .forEach(end -> end.getValue().ifPresent(info -> lookForTwin(check, end.getKey(), info)));
  }

  private static void lookForTwin(CheckContext check, SubnetPort exit, Struct beyond) {
    SubnetNode known = check.subnet.nodesByGuid().get(beyond.getLong(NodeInfo.NODE_GUID));
    int number = beyond.get(NodeInfo.ARRIVAL_PORT);
    if (known == null) {
      return;
    }
    boolean hasPort = number >= 1 && number <= known.portCount();
    // A port that merely failed to give its PortInfo has lost its link too.
    if (!hasPort || known.port(number).hasBeenRead()) {
      check.error(
          FindingKind.DUPLICATE_GUID,
          hasPort ? List.of(exit, known.port(number)) : List.of(exit),
          "the node beyond %s has the GUID %s, and so has %s, which is cabled elsewhere"
              .formatted(check.name(exit), Guids.format(known.guid()), check.name(known)));
    }
  }
}
