package dev.weft.topology;

import dev.weft.topology.input.Location;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the port at which management software attaches to a fabric. */
public final class PortFinder {
  private PortFinder() {}

  /**
   * Resolves {@code host}, {@code host/hca} or {@code host/hca:port}, taking the first cabled port
   * that fits. The name of a switch means its port 0.
   */
  public static PortRef find(Topology topology, String text, Location location) {
    PortSpec name = PortSpec.parse(text);
    List<Node> nodes = topology.nodes();
    PortRef first =
        firstPort(nodes, topology.links(), NodeIndex.of(nodes).find(name.node(), location));
    if (name.port().isEmpty()) {
      return first;
    }
    Node node = topology.node(first);
    for (EndPort port : node.endPorts()) {
      if (name.matches(node.name(), port.number())) {
        return new PortRef(first.node(), port.number());
      }
    }
    throw location.error(
        node.isSwitch()
            ? "software attaches to switch " + node.name() + " at port 0 only"
            : noSuchPort(node, name.port().get()));
  }

  /** The first host that is not an aggregation node or, failing that, the first node. */
  public static PortRef defaultOrigin(List<Node> nodes, List<Link> links) {
    List<Integer> all = IntStream.range(0, nodes.size()).boxed().toList();
    List<Integer> hosts = all.stream().filter(index -> nodes.get(index).isHostAdapter()).toList();
    return firstPort(nodes, links, hosts.isEmpty() ? all : hosts);
  }

  public static String noSuchPort(Node node, Object port) {
    return noSuchPort(node.name(), node.portCount(), port);
  }

  public static String noSuchPort(String node, int portCount, Object port) {
    String has = portCount == 1 ? "only port 1" : "ports 1 to " + portCount;
    return "there is no port " + port + " on " + node + ", which has " + has;
  }

  private static PortRef firstPort(List<Node> nodes, List<Link> links, List<Integer> wanted) {
    int[] lowestCabled = new int[nodes.size()];
    for (Link link : links) {
      for (PortRef end : List.of(link.a(), link.b())) {
        int known = lowestCabled[end.node()];
        lowestCabled[end.node()] = known == 0 ? end.port() : Math.min(known, end.port());
      }
    }
    for (int index : wanted) {
      if (nodes.get(index).isSwitch() || lowestCabled[index] != 0) {
        return new PortRef(index, nodes.get(index).isSwitch() ? 0 : lowestCabled[index]);
      }
    }
    return new PortRef(wanted.get(0), 1);
  }
}
