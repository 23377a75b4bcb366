package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.BreadthFirst;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A switch has fewer links up than its siblings. Up is away from the hosts. Leaves are siblings if
 * they have a switch above them in common, and others if they have one below.
 */
final class UnevenUplinks implements FindingRule {
  private static final FindingKind[] LOST_LINKS = {
    FindingKind.DUPLICATE_GUID,
    FindingKind.SILENT_NODE,
    FindingKind.MISSING_NODE,
    FindingKind.MISSING_LINK,
    FindingKind.MISCABLED
  };

  @Override
  public void run(CheckContext check) {
    Map<SubnetNode, Integer> heights = heights(check.subnet);
    Set<SubnetNode> seen = new HashSet<>();
    for (SubnetNode first : check.subnet.switches()) {
      if (heights.containsKey(first) && !seen.contains(first)) {
        compare(
            check,
            siblings(first, heights, seen).stream()
                .map(node -> links(node, 1, heights))
                .filter(ports -> !ports.isEmpty())
                .toList());
      }
    }
  }

  private static void compare(CheckContext check, List<List<SubnetPort>> siblings) {
    Map<Integer, Long> tally =
        siblings.stream().collect(Collectors.groupingBy(List::size, Collectors.counting()));
    int usual =
        tally.keySet().stream()
            .filter(count -> 2 * requireNonNull(tally.get(count)) >= siblings.size())
            .max(Integer::compare)
            .orElse(0);
    // The worst come first, since a report lists only a few.
    for (List<SubnetPort> uplinks :
        siblings.stream().sorted(Comparator.comparingInt(List::size)).toList()) {
      SubnetNode node = uplinks.get(0).node();
      long explained =
          node.physicalPorts().stream().filter(port -> check.blames(port, LOST_LINKS)).count();
      if (uplinks.size() + explained < usual && !isOfSmallerKind(node, usual)) {
        String has = check.name(node) + " has " + Words.count(uplinks.size(), "uplink");
        String cause =
            "%s, and %d of the %d switches of its tier have %d"
                .formatted(has, tally.get(usual), siblings.size(), usual);
        check.warning(FindingKind.UNEVEN_UPLINKS, uplinks, cause);
      }
    }
  }

  /** A management switch, say, has fewer cables in all than half a leaf's uplinks. */
  private static boolean isOfSmallerKind(SubnetNode node, int usual) {
    return 2 * node.physicalPorts().stream().filter(port -> port.peer() != null).count() < usual;
  }

  private static List<SubnetNode> siblings(
      SubnetNode first, Map<SubnetNode, Integer> heights, Set<SubnetNode> seen) {
    int way = requireNonNull(heights.get(first)) == 0 ? 1 : -1;

    Set<SubnetNode> shared = new HashSet<>();
    return BreadthFirst.from(
        first,
        seen,
        node ->
            links(node, way, heights).stream()
                .map(link -> link.farEnd().node())
                .filter(shared::add)
                .flatMap(between -> links(between, -way, heights).stream())
                .map(back -> back.farEnd().node()));
  }

  /** The ports that lead to a switch that is so much higher. */
  private static List<SubnetPort> links(
      SubnetNode node, int rise, Map<SubnetNode, Integer> heights) {
    Integer wanted = requireNonNull(heights.get(node)) + rise;
    return node.physicalPorts().stream()
        .filter(port -> port.peer() != null && wanted.equals(heights.get(port.farEnd().node())))
        .toList();
  }

  /** The hops from each switch to the nearest that has a host. */
  private static Map<SubnetNode, Integer> heights(Subnet subnet) {
    Map<SubnetNode, Integer> heights = new HashMap<>();
    List<SubnetNode> tier = subnet.nodes().stream().filter(PortFacts::isHost).toList();
    for (int height = 0; !tier.isEmpty(); height++) {
      List<SubnetNode> above = new ArrayList<>();
      for (SubnetNode node : tier) {
        for (SubnetPort port : node.physicalPorts()) {
          SubnetPort peer = port.peer();
          if (peer != null
              && peer.node().isSwitch()
              && heights.putIfAbsent(peer.node(), height) == null) {
            above.add(peer.node());
          }
        }
      }
      tier = above;
    }
    return heights;
  }
}
