package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Hosts' queries do not reach the master's SA, or its answers do not reach them. The master cannot
 * tell: its own SMPs need no LID, route or P_Key.
 */
final class UnreachableMaster implements FindingRule {
  @Override
  public void run(CheckContext check) {
    List<SubnetPort> masters = check.inspection.masters();
    if (masters.size() != 1) {
      return;
    }
    SubnetPort master = masters.get(0);
    SaAccess access = new SaAccess(check, master);
    Map<SaAccess.Barrier, List<SubnetPort>> stopped = new LinkedHashMap<>();
    for (SubnetPort port : check.subnet.endPorts()) {
      if (PortFacts.isHost(port.node())
          && PortFacts.isActive(port)
          && Lids.isUnicast(port.lid())
          && !port.equals(master)) {
        access
            .barrier(port)
            .ifPresent(at -> stopped.computeIfAbsent(at, unseen -> new ArrayList<>()).add(port));
      }
    }
    stopped.forEach(
        (barrier, hosts) -> {
          Stream<SubnetPort> ports =
              Stream.concat(Stream.of(master, barrier.port()), hosts.stream());
          String fault = check.names(hosts) + " cannot reach the master on " + check.name(master);
          check.error(
              FindingKind.UNREACHABLE_MASTER,
              ports.distinct().toList(),
              fault + ": " + barrier.cause());
        });
  }
}
