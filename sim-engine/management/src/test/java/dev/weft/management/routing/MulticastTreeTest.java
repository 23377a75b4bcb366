package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.multicast.MulticastTree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MulticastTreeTest {
  /** A packet that went round a loop would reach some switch twice. */
  @Property(seed = "1")
  void everyOtherReceiverGetsEachMembersPacketOnce(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph graph =
        (random.nextBoolean() ? Fabrics.tangle(random) : Fabrics.tree(4, 3).hang(3, random))
            .graph();
    double share = random.nextDouble();
    List<MulticastTree.Member> members =
        graph.destinations().stream()
            .filter(any -> random.nextDouble() < share)
            .map(to -> new MulticastTree.Member(to.home(), to.port(), random.nextInt(4) > 0))
            .toList();

    Map<Integer, BitSet> tree = MulticastTree.span(graph, members, random.nextInt(0x3FFF));

    for (MulticastTree.Member sender : members) {
      List<MulticastTree.Member> reached = new ArrayList<>();
      flood(graph, tree, sender.home(), sender.port(), new BitSet(), reached);
      assertThat(reached)
          .containsExactlyInAnyOrderElementsOf(
              members.stream().filter(other -> other.receives() && !other.equals(sender)).toList());
    }
    tree.forEach(
        (sw, ports) ->
            assertThat(
                    ports.cardinality() > 1
                        || members.stream().anyMatch(member -> member.home() == sw))
                .as("switch %d is no dead end", sw)
                .isTrue());
  }

  @Test
  void groupsOfAFatTreeAreRootedAtDifferentCores() {
    SwitchGraph graph = Fabrics.tree(4, 3).graph();
    List<MulticastTree.Member> hosts =
        graph.destinations().stream()
            .filter(Destination::isHost)
            .map(to -> new MulticastTree.Member(to.home(), to.port(), true))
            .toList();

    List<Set<Integer>> trees =
        IntStream.range(0, 8)
            .mapToObj(variant -> MulticastTree.span(graph, hosts, variant).keySet())
            .toList();

    assertThat(trees)
        .allSatisfy(
            switches ->
                assertThat(switches)
                    .as("a core, a switch in each pod, and the leaves")
                    .hasSize(1 + 4 + 8));
    assertThat(Set.copyOf(trees)).hasSizeGreaterThan(1);
  }

  @Test
  void aMemberWithoutAPathIsLeftOut() {
    SwitchGraph graph = new Sketch(2).addHosts(0, 2).addHosts(1, 1).graph();
    List<MulticastTree.Member> members =
        List.of(
            new MulticastTree.Member(0, 1, true),
            new MulticastTree.Member(1, 1, true),
            new MulticastTree.Member(0, 2, true));

    assertThat(MulticastTree.span(graph, members, 0)).hasToString("{0={1, 2}}");
  }

  private static void flood(
      SwitchGraph graph,
      Map<Integer, BitSet> tree,
      int sw,
      int arrival,
      BitSet visited,
      List<MulticastTree.Member> reached) {
    assertThat(visited.get(sw)).as("switch %d is reached twice", sw).isFalse();
    visited.set(sw);
    for (int port :
        tree.getOrDefault(sw, new BitSet()).stream().filter(out -> out != arrival).toArray()) {
      if (graph.peer(sw, port) == SwitchGraph.NO_SWITCH) {
        reached.add(new MulticastTree.Member(sw, port, true));
      } else {
        flood(graph, tree, graph.peer(sw, port), graph.peerPort(sw, port), visited, reached);
      }
    }
  }
}
