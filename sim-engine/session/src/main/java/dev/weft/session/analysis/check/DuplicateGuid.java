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
  public void run(Examination exam) {
    Map<Long, SubnetPort> owners = new HashMap<>();
    for (SubnetPort port : exam.subnet.endPorts()) {
      SubnetPort owner = owners.putIfAbsent(port.guid(), port);
      if (owner != null) {
        exam.error(
            FindingKind.DUPLICATE_GUID,
            List.of(owner, port),
            "%s and %s both have the port GUID %s"
                .formatted(exam.name(owner), exam.name(port), Guids.format(port.guid())));
      }
    }
    exam.inspection.looseEnds.entrySet().stream()
        .sorted(Comparator.comparing(end -> exam.name(end.getKey()).toString()))
        .forEach(end -> end.getValue().ifPresent(info -> lookForTwin(exam, end.getKey(), info)));
  }

  private static void lookForTwin(Examination exam, SubnetPort exit, Struct beyond) {
    SubnetNode known = exam.subnet.nodesByGuid().get(beyond.getLong(NodeInfo.NODE_GUID));
    int number = beyond.get(NodeInfo.ARRIVAL_PORT);
    if (known == null) {
      return;
    }
    boolean hasPort = number >= 1 && number <= known.portCount();
    // A port that merely failed to give its PortInfo has lost its link too.
    if (!hasPort || known.port(number).hasBeenRead()) {
      exam.error(
          FindingKind.DUPLICATE_GUID,
          hasPort ? List.of(exit, known.port(number)) : List.of(exit),
          "the node beyond %s has the GUID %s, and so has %s, which is cabled elsewhere"
              .formatted(exam.name(exit), Guids.format(known.guid()), exam.name(known)));
    }
  }
}
