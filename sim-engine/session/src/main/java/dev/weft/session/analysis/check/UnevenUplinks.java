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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A switch has fewer links up than its siblings. Up is away from the hosts. Leaves are siblings if
 * they have a switch above them in common, and others if they have one below.
 */
final class UnevenUplinks implements FindingRule {
  /** When so many lack links to one switch above them, that switch is the suspect. */
  private static final int SAME_CAUSE = 3;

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
    Map<UplinkGap, String> causes = new HashMap<>();
    for (SubnetNode first : check.subnet.switches()) {
      if (heights.containsKey(first) && !seen.contains(first)) {
        compare(
            check,
            heights,
            siblings(first, heights, seen).stream()
                .map(node -> links(node, 1, heights))
                .filter(ports -> !ports.isEmpty())
                .toList(),
            causes);
      }
    }
    report(check, causes);
  }

  private static void compare(
      CheckContext check,
      Map<SubnetNode, Integer> heights,
      List<List<SubnetPort>> siblings,
      Map<UplinkGap, String> causes) {
    Map<Integer, Long> tally =
        siblings.stream().collect(Collectors.groupingBy(List::size, Collectors.counting()));
    int usual =
        tally.keySet().stream()
            .filter(count -> 2 * requireNonNull(tally.get(count)) >= siblings.size())
            .max(Integer::compare)
            .orElse(0);
    List<List<SubnetPort>> whole =
        siblings.stream().filter(links -> links.size() == usual).toList();
    List<UplinkGap> gaps = new ArrayList<>();
    for (List<SubnetPort> uplinks : siblings) {
      SubnetNode node = uplinks.get(0).node();
      long explained =
          node.physicalPorts().stream().filter(port -> check.blames(port, LOST_LINKS)).count();
      if (uplinks.size() + explained < usual && !isOfSmallerKind(node, usual)) {
        gaps.add(UplinkGap.of(uplinks, whole, twins(uplinks, usual, heights)));
      }
    }
    String tier =
        "%d of the %d switches of its tier have %d".formatted(whole.size(), siblings.size(), usual);
    gaps.forEach(gap -> causes.put(gap, ofOne(check, gap, usual, tier)));
  }

  /**
   * The uplinks of the switches that have the usual number, and lead to most of the same switches.
   */
  private static List<List<SubnetPort>> twins(
      List<SubnetPort> uplinks, int usual, Map<SubnetNode, Integer> heights) {
    Set<SubnetNode> uppers = UplinkGap.uppersOf(uplinks);
    return uplinks.stream()
        .flatMap(link -> links(link.farEnd().node(), -1, heights).stream())
        .map(down -> down.farEnd().node())
        .distinct()
        .map(node -> links(node, 1, heights))
        .filter(
            links ->
                links.size() == usual
                    && 2 * UplinkGap.uppersOf(links).stream().filter(uppers::contains).count()
                        > uppers.size())
        .toList();
  }

  private static void report(CheckContext check, Map<UplinkGap, String> causes) {
    // The worst come first, since a report lists only a few.
    Map<List<Set<SubnetNode>>, List<UplinkGap>> bySuspect =
        causes.keySet().stream()
            .sorted(
                Comparator.comparing((UplinkGap gap) -> -gap.missing())
                    .thenComparing(gap -> check.name(gap.node())))
            .collect(
                Collectors.groupingBy(
                    gap -> List.of(gap.uppers().keySet(), gap.shortGroup()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (List<UplinkGap> alike : bySuspect.values()) {
      UplinkGap first = alike.get(0);
      if (alike.size() >= SAME_CAUSE && first.uppers().size() == 1) {
        report(check, alike, ofUpper(check, first.uppers().keySet().iterator().next(), alike));
      } else if (alike.size() > 1 && !first.shortGroup().isEmpty()) {
        report(
            check,
            alike,
            "a switch is absent from beside %s: %s below them lack uplinks, at %s"
                .formatted(
                    Words.some(first.shortGroup().stream().map(check::name).sorted().toList()),
                    Words.count(alike.size(), "switch", "switches"),
                    nearEnds(check, alike)));
      } else {
        alike.forEach(gap -> report(check, List.of(gap), requireNonNull(causes.get(gap))));
      }
    }
  }

  private static String nearEnds(CheckContext check, List<UplinkGap> gaps) {
    return Words.list(
        NamedPort.byNode(gaps.stream().flatMap(gap -> gap.nearPlaces(check).stream()).toList()));
  }

  private static String ofOne(CheckContext check, UplinkGap gap, int usual, String tier) {
    String has =
        check.name(gap.node())
            + " has "
            + Words.count(usual - gap.missing(), "uplink")
            + ", and "
            + tier;
    String to =
        gap.uppers().isEmpty()
            ? ""
            : " should lead to " + Words.some(NamedPort.byNode(gap.farPlaces(check)));
    if (gap.ports().isEmpty()) {
      return to.isEmpty() ? has : has + ": " + Words.count(gap.missing(), "more link") + to;
    }
    return has
        + ": "
        + nearEnds(check, List.of(gap))
        + (gap.missing() == 1 ? " is down" : " are down")
        + (to.isEmpty() ? "" : ", and" + to);
  }

  private static String ofUpper(CheckContext check, SubnetNode upper, List<UplinkGap> gaps) {
    return "%s lacks %s that the other switches below it have, from %s"
        .formatted(
            check.name(upper),
            Words.count(gaps.stream().mapToInt(UplinkGap::missing).sum(), "link"),
            nearEnds(check, gaps));
  }

  private static void report(CheckContext check, List<UplinkGap> gaps, String cause) {
    Map<String, Long> measures = new TreeMap<>();
    gaps.forEach(
        gap -> measures.put(check.name(gap.node()) + " missing uplinks", (long) gap.missing()));
    List<NamedPort> places =
        gaps.stream().flatMap(gap -> gap.places(check).stream()).distinct().toList();
    check.add(new Finding(FindingKind.UNEVEN_UPLINKS, Severity.WARNING, places, cause, measures));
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
