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
  public void run(Examination exam) {
    Map<String, List<SubnetPort>> byNode = new TreeMap<>();
    for (SubnetPort port : exam.inspection.looseEnds.keySet()) {
      if (!exam.blames(port, FindingKind.DUPLICATE_GUID)) {
        String node = exam.site.plannedBeyond(port).orElse("the node beyond " + exam.name(port));
        byNode.computeIfAbsent(node, unseen -> new ArrayList<>()).add(port);
      }
    }
    byNode.forEach((node, ports) -> report(exam, node, ports));
  }

  private static void report(Examination exam, String node, List<SubnetPort> ports) {
    ports.sort(Comparator.comparing(port -> exam.name(port).toString()));
    String fault =
        ports.stream().map(exam.inspection.looseEnds::get).anyMatch(Optional::isPresent)
            ? " answers only some SMPs"
            : " has a link, but answers no SMP: it has hung, or has an unknown M_Key at protection level 2 or 3";
    exam.error(FindingKind.SILENT_NODE, ports, node + fault);
  }
}
