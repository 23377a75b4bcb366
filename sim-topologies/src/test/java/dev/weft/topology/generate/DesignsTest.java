package dev.weft.topology.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.FullTrees;
import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesignsTest {
  @ParameterizedTest
  @CsvSource({
    " 4, 3, 1,    16,   20,     48",
    " 8, 3, 1,   128,   80,    384",
    "36, 2, 1,   648,   54,   1296",
    "36, 2, 2,   864,   48,   1296",
    "40, 2, 2,  1040,   53,   1560",
    "12, 3, 3,   648,  126,   1080",
    "36, 3, 1, 11664, 1620,  34992",
    "56, 3, 1, 43904, 3920, 131712"
  })
  void fullFatTrees(int radix, int levels, int ratio, int hosts, int switches, int links) {
    Topology tree =
        FullTrees.fatTree(radix, levels, new Oversubscription(ratio, 1))
            .topology(Rate.DEFAULT, Mtu.DEFAULT);

    assertThat(tree.count(NodeKind.CA)).isEqualTo(hosts);
    assertThat(tree.count(NodeKind.SWITCH)).isEqualTo(switches);
    assertThat(tree.links().size()).isEqualTo(links);
  }

  @Test
  void partialTreeDoublesItsCablesToFewerSpines() {
    assertThat(
            cables(new FatTree(4, 2, Oversubscription.NONE, 3).topology(Rate.DEFAULT, Mtu.DEFAULT)))
        .containsExactly(
            "leaf01:1 node0001/mlx5_0:1",
            "leaf01:2 node0002/mlx5_0:1",
            "leaf01:3 spine01:1",
            "leaf01:4 spine01:2",
            "leaf02:1 node0003/mlx5_0:1",
            "leaf02:3 spine01:3",
            "leaf02:4 spine01:4");
  }

  @Property(seed = "1", tries = 200)
  void anyFatTreeHasItsHostsAndKeepsItsDepth(
      @ForAll @IntRange(min = 5, max = 12) int radix,
      @ForAll @IntRange(min = 2, max = 3) int levels,
      @ForAll @IntRange(min = 1, max = 3) int down,
      @ForAll @IntRange(min = 1, max = 2) int up,
      @ForAll @IntRange(max = 1000) int pick) {
    Oversubscription ratio = new Oversubscription(down, up);
    int hosts = 1 + pick % FatTree.capacity(radix, levels, ratio);
    Topology tree = new FatTree(radix, levels, ratio, hosts).topology(Rate.DEFAULT, Mtu.DEFAULT);

    Clos clos =
        LeafSplit.choose(
            radix,
            ratio,
            hosts,
            (ports, uplinks) ->
                new Clos(radix, levels, ports, uplinks, Clos.groupsOf(ports, hosts)));
    assertThat(tree.count(NodeKind.CA)).isEqualTo(hosts);
    assertThat(tree.count(NodeKind.SWITCH)).isEqualTo(clos.switches());
    assertThat(ratio.hostPorts(radix) * up).isEqualTo(ratio.uplinks(radix) * down);
    assertThat(cables(tree).stream().filter(cable -> cable.matches("leaf.* spine.*")))
        .hasSize(clos.leaves() * clos.uplinks());
    int[] hops = hopsFrom(tree, tree.origin().node());
    for (int node = 0; node < hops.length; node++) {
      assertThat(hops[node]).isBetween(0, 2 * levels);
    }
  }

  @Test
  void eachLeafServesOneRail() {
    Topology tree =
        new RailTree(6, 2, 8, Oversubscription.NONE).topology(Rate.DEFAULT, Mtu.DEFAULT);

    assertThat(cables(tree))
        .contains(
            "leaf01:1 node0001/mlx5_0:1",
            "leaf01:4 node0004/mlx5_0:1",
            "leaf02:2 node0006/mlx5_0:1",
            "leaf03:1 node0001/mlx5_1:1",
            "leaf04:2 node0006/mlx5_1:1");
    assertThat(tree.count(NodeKind.CA)).isEqualTo(12);
  }

  @Test
  void railTreeGetsCoresOnlyWhenItNeedsThem() {
    assertThat(
            new RailTree(16, 2, 8, Oversubscription.NONE)
                .topology(Rate.DEFAULT, Mtu.DEFAULT)
                .nodes())
        .map(Node::name)
        .doesNotContain("core01");
    assertThat(
            new RailTree(17, 2, 8, Oversubscription.NONE)
                .topology(Rate.DEFAULT, Mtu.DEFAULT)
                .nodes())
        .map(Node::name)
        .contains("core01");
  }

  @Property(seed = "1", tries = 200)
  void dragonflyJoinsAllGroupsAlike(
      @ForAll @IntRange(min = 1, max = 5) int size,
      @ForAll @IntRange(min = 1, max = 3) int globalLinks,
      @ForAll @IntRange(max = 100) int pick) {
    int groups = 2 + pick % (size * globalLinks);
    Topology dragonfly =
        new Dragonfly(groups, size, 2, globalLinks).topology(Rate.DEFAULT, Mtu.DEFAULT);

    Map<String, Integer> between = new HashMap<>();
    for (String cable : cables(dragonfly)) {
      between.merge(cable.replaceAll("-sw\\S+", ""), 1, Integer::sum);
    }
    for (int a = 1; a <= groups; a++) {
      for (int b = a; b <= groups; b++) {
        assertThat(between.getOrDefault("group%02d group%02d".formatted(a, b), 0))
            .isEqualTo(a == b ? size * (size - 1) / 2 : size * globalLinks / (groups - 1));
      }
    }
    assertThat(Arrays.stream(hopsFrom(dragonfly, 0))).allMatch(hops -> hops >= 0 && hops <= 4);
  }

  @Property(seed = "1", tries = 200)
  void torusWrapsAround(
      @ForAll @Size(min = 1, max = 3) List<@IntRange(min = 1, max = 6) Integer> dims) {
    Topology torus = new Torus(dims, 1).topology(Rate.DEFAULT, Mtu.DEFAULT);

    int switches = dims.stream().reduce(1, (a, b) -> a * b);
    int cables = dims.stream().mapToInt(n -> switches / n * (n > 2 ? n : n - 1)).sum();
    int farthestHost = dims.stream().mapToInt(n -> n / 2).sum() + 1;
    assertThat(torus.count(NodeKind.SWITCH)).isEqualTo(switches);
    assertThat(torus.links()).hasSize(cables + switches);
    assertThat(hopsFrom(torus, 0)).doesNotContain(-1);
    assertThat(Arrays.stream(hopsFrom(torus, 0)).max()).hasValue(farthestHost);
  }

  @Test
  void torusNamesSwitchesByTheirCoordinates() {
    assertThat(cables(new Torus(List.of(2, 10), 1).topology(Rate.DEFAULT, Mtu.DEFAULT)))
        .contains("sw1-01:2 sw2-01:3", "sw1-01:4 sw1-02:5", "sw1-01:5 sw1-10:4");
  }

  private static List<String> cables(Topology topology) {
    return topology.links().stream()
        .map(link -> topology.name(link.a()) + " " + topology.name(link.b()))
        .toList();
  }

  /** By node, with -1 for those out of reach. */
  private static int[] hopsFrom(Topology topology, int start) {
    Map<Integer, List<Integer>> neighbours = new HashMap<>();
    for (Link link : topology.links()) {
      neighbours.computeIfAbsent(link.a().node(), node -> new ArrayList<>()).add(link.b().node());
      neighbours.computeIfAbsent(link.b().node(), node -> new ArrayList<>()).add(link.a().node());
    }
    int[] hops = new int[topology.nodes().size()];
    Arrays.fill(hops, -1);
    hops[start] = 0;
    Queue<Integer> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty()) {
      int node = queue.remove();
      for (int next : neighbours.get(node)) {
        if (hops[next] < 0) {
          hops[next] = hops[node] + 1;
          queue.add(next);
        }
      }
    }
    return hops;
  }
}
