package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A host's adapter is on a leaf where its peers have another. A port's rail is its place among
 * those of its host, since hosts do not all call their adapters alike.
 */
final class WrongRail implements FindingRule {
  @Override
  public void run(CheckContext check) {
    check.hosts().stream()
        .filter(host -> host.size() > 1)
        .collect(Collectors.groupingBy(CabledHost::size, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(peers -> compare(check, peers));
  }

  private static void compare(CheckContext check, List<CabledHost> peers) {
    Map<SubnetNode, int[]> tallies = new HashMap<>();
    for (CabledHost host : peers) {
      List<SubnetNode> leaves = host.leaves();
      for (int rail = 0; rail < host.size(); rail++) {
        tallies.computeIfAbsent(leaves.get(rail), unseen -> new int[host.size()])[rail]++;
      }
    }
    Map<SubnetNode, Integer> rails = new HashMap<>();
    tallies.forEach(
        (leaf, tally) ->
            IntStream.range(0, tally.length)
                .filter(rail -> tally[rail] > 1 && 3 * tally[rail] >= 2 * IntStream.of(tally).sum())
                .forEach(rail -> rails.put(leaf, rail)));
    long conforming =
        peers.stream()
            .filter(
                host ->
                    IntStream.range(0, host.size())
                        .allMatch(rail -> rails.getOrDefault(leaf(host, rail), -1) == rail))
            .count();
    // Otherwise the site does not cable by rails.
    if (3 * conforming >= 2L * peers.size()) {
      peers.forEach(host -> judge(check, host, rails));
    }
  }

  private static void judge(CheckContext check, CabledHost host, Map<SubnetNode, Integer> rails) {
    List<SubnetPort> ports = new ArrayList<>();
    StringJoiner cause = new StringJoiner("; ");
    for (int rail = 0; rail < host.size(); rail++) {
      SubnetPort port = host.ports().get(rail);
      int there = rails.getOrDefault(leaf(host, rail), rail);
      if (there != rail && !check.blames(port, FindingKind.MISCABLED)) {
        ports.addAll(PortFacts.ends(port));
        cause.add(
            "%s is on %s, a leaf of the rail of %s"
                .formatted(check.name(port), check.name(port.farEnd()), host.labels().get(there)));
      }
    }
    if (!ports.isEmpty()) {
      check.warning(FindingKind.WRONG_RAIL, ports, cause.toString());
    }
  }

  private static SubnetNode leaf(CabledHost host, int rail) {
    return host.ports().get(rail).farEnd().node();
  }
}
