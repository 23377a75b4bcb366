package dev.weft.topology;

import dev.weft.topology.input.Location;
import dev.weft.topology.text.NameOrder;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** An order of nodes and links that depends only on the fabric, and not on how it was found. */
public final class CanonicalOrder {
  private CanonicalOrder() {}

  /** The same fabric and origin, with each kind of node in the order of the names. */
  public static Topology of(Topology topology) {
    List<Node> nodes = topology.nodes();
    List<String> keys = nodes.stream().map(CanonicalOrder::key).toList();
    Location source = Location.of("the fabric");
    TopologyBuilder builder = new TopologyBuilder(source);
    int[] position = new int[nodes.size()];
    for (int index :
        IntStream.range(0, nodes.size()).boxed().sorted(Comparator.comparing(keys::get)).toList()) {
      position[index] = builder.add(nodes.get(index), source);
    }
    UnaryOperator<PortRef> moved = port -> new PortRef(position[port.node()], port.port());
    for (Link link : topology.links()) {
      builder.link(
          new Link(
              moved.apply(link.a()),
              moved.apply(link.b()),
              link.rate(),
              link.mtu(),
              link.isRateAssumed()),
          source);
    }
    builder.origin(moved.apply(topology.origin()));
    return builder.build();
  }

  /** Nodes without a name come last, and the digits of their GUIDs are no numbers to count by. */
  private static String key(Node node) {
    return node.host().endsWith(Guids.digits(node.guid()))
        ? "1" + node.name()
        : "0" + NameOrder.key(node.host()) + '\0' + NameOrder.key(node.hca());
  }
}
