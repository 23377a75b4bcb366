package dev.weft.topology.diff;

import dev.weft.topology.FarEnds;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNames;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** One of two fabrics under comparison, and which of the other's nodes are its own. */
final class DiffSide {
  static final int NONE = -1;

  final Topology topology;
  final FarEnds farEnds;
  private final int[] partners;

  DiffSide(Topology topology) {
    this.topology = topology;
    farEnds = new FarEnds(topology);
    partners = new int[topology.nodes().size()];
    Arrays.fill(partners, NONE);
  }

  Node node(int index) {
    return topology.nodes().get(index);
  }

  /** The node's index on the other side, or {@link #NONE}. */
  int partner(int node) {
    return partners[node];
  }

  /** The same port on the other side, if its node is there. */
  Optional<PortRef> partner(PortRef port) {
    int node = partners[port.node()];
    return node == NONE ? Optional.empty() : Optional.of(new PortRef(node, port.port()));
  }

  void pair(int node, DiffSide other, int partner) {
    partners[node] = partner;
    other.partners[partner] = node;
  }

  IntStream unpaired() {
    return IntStream.range(0, partners.length).filter(node -> partners[node] == NONE);
  }

  /** The node's own name or, if it has none, its partner's. */
  String name(int node, DiffSide other) {
    boolean borrows =
        !NodeNames.isNamed(node(node))
            && partners[node] != NONE
            && NodeNames.isNamed(other.node(partners[node]));
    return (borrows ? other.node(partners[node]) : node(node)).name();
  }

  /** An aggregation node comes and goes with its switch, and no plan lists it. */
  boolean isPartOfAnotherSwitch(int node, DiffSide other) {
    return node(node).kind() == NodeKind.CA
        && !node(node).isHostAdapter()
        && farEnds
            .ofNode(node)
            .anyMatch(
                end ->
                    partners[end.node()] == NONE
                        || other.node(partners[end.node()]).guid() != topology.node(end).guid());
  }

  /** A host's adapters are next to each other in a topology. */
  boolean isOnlyAdapterOfItsHost(int node) {
    return IntStream.of(node - 1, node + 1)
        .filter(next -> next >= 0 && next < partners.length)
        .noneMatch(next -> node(next).host().equals(node(node).host()));
  }
}
