package dev.weft.topology.export;

import dev.weft.topology.FarEnds;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a fabric as a tree: how far each switch is above the leaves, which are at level 0. */
final class SwitchLevels {
  /** The level of an end node, and of a switch that leads to no host. */
  static final int NONE = -1;

  private final Topology topology;
  private final FarEnds farEnds;
  private final boolean[] hasHosts;
  private final int[] levels;

  SwitchLevels(Topology topology) {
    this.topology = topology;
    farEnds = new FarEnds(topology);
    levels = new int[topology.nodes().size()];
    hasHosts = new boolean[levels.length];
    Arrays.fill(levels, NONE);
    switches().forEach(sw -> hasHosts[sw] = adaptersAt(sw).findAny().isPresent());
    int[] row = switches().filter(this::isLeaf).toArray();
    for (int level = 0; row.length > 0; level++) {
      for (int sw : row) {
        levels[sw] = level;
      }
      row =
          Arrays.stream(row)
              .flatMap(this::neighbours)
              .filter(sw -> levels[sw] == NONE)
              .distinct()
              .toArray();
    }
  }

  int of(int node) {
    return levels[node];
  }

  /** A topology has its switches first. */
  IntStream switches() {
    return IntStream.range(0, topology.count(NodeKind.SWITCH));
  }

  /** The other switches that one is cabled to. */
  IntStream neighbours(int sw) {
    return farEnds
        .ofNode(sw)
        .filter(end -> end.node() != sw && topology.node(end).isSwitch())
        .mapToInt(PortRef::node)
        .distinct();
  }

  Stream<Node> adaptersAt(int sw) {
    return farEnds.ofNode(sw).map(topology::node).filter(Node::isHostAdapter);
  }

  /** A spine may have hosts too, but it has more neighbours with hosts than a leaf has. */
  private boolean isLeaf(int sw) {
    long joined = neighboursWithHosts(sw).count();
    return hasHosts[sw]
        && (joined == 0
            || neighboursWithHosts(sw)
                .anyMatch(other -> neighboursWithHosts(other).count() >= joined));
  }

  private IntStream neighboursWithHosts(int sw) {
    return neighbours(sw).filter(other -> hasHosts[other]);
  }
}
