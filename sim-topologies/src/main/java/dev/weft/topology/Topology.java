package dev.weft.topology;

import dev.weft.topology.input.Location;
import java.util.List;
import java.util.Optional;

/**
 * The nodes and cables of a fabric, checked and put in order by {@link TopologyBuilder}, so that
 * two descriptions of one fabric are equal.
 *
 * @param nodes switches, then adapters host by host, then routers; otherwise in the order given
 * @param links each with its lesser end first, sorted by that end
 * @param origin where the subnet manager and the tools attach unless told otherwise
 */
public record Topology(List<Node> nodes, List<Link> links, PortRef origin) {
  public Topology {
    nodes = List.copyOf(nodes);
    links = List.copyOf(links);
  }

  public Node node(PortRef port) {
    return nodes.get(port.node());
  }

  public int count(NodeKind kind) {
    return (int) nodes.stream().filter(node -> node.kind() == kind).count();
  }

  /** The port as a fabric file would name it, such as {@code leaf1:9}. */
  public String name(PortRef port) {
    return node(port).name() + ":" + port.port();
  }

  /** The cable as a fabric file would name it, such as {@code leaf1:9 -- spine1:1}. */
  public String name(Link link) {
    return name(link.a()) + " -- " + name(link.b());
  }

  /** A new cable between two ports. Without a rate, it carries whatever both of them can do. */
  public Link cable(PortRef one, PortRef other, Optional<Rate> rate) {
    Rate trained = rate.orElse(node(one).rate().min(node(other).rate()));
    return new Link(one, other, trained, node(one).mtu().min(node(other).mtu())).ordered();
  }

  /** The same cables between other nodes, one for each of these. Their order may change. */
  public Topology withNodes(List<Node> others, Location source) {
    TopologyBuilder builder = new TopologyBuilder(source);
    others.forEach(node -> builder.add(node, source));
    links.forEach(link -> builder.link(link, source));
    builder.origin(origin);
    return builder.build();
  }
}
