package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A link has trained, but the node at its far end does not answer. */
final class SilentNode implements FindingRule {
  @Override
  public void run(CheckContext check) {
    Map<String, List<SubnetPort>> byNode = new TreeMap<>();
    for (SubnetPort port : check.inspection.looseEnds.keySet()) {
      if (!check.blames(port, FindingKind.DUPLICATE_GUID)) {
        String node = check.site.plannedBeyond(port).orElse("the node beyond " + check.name(port));
        byNode.computeIfAbsent(node, unseen -> new ArrayList<>()).add(port);
      }
    }
    byNode.forEach((node, ports) -> report(check, node, ports));
  }

  private static void report(CheckContext check, String node, List<SubnetPort> ports) {
    ports.sort(Comparator.comparing(port -> check.name(port).toString()));
    String fault =
        ports.stream().map(check.inspection.looseEnds::get).anyMatch(Optional::isPresent)
            ? " answers only some SMPs"
            : " has a link, but answers no SMP: it has hung, or has an unknown M_Key at protection level 2 or 3";
    check.error(FindingKind.SILENT_NODE, ports, node + fault);
  }
}
