package dev.weft.session.analysis.plan;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Located;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parts of a discovered subnet, by the names that a topology gives their GUIDs. */
public final class FailableParts {
  private static final Location FLAG = Location.of("--fail");

  private final Topology topology;
  private final Map<Long, Node> named = new HashMap<>();
  private final Map<Long, SubnetNode> found;

  public FailableParts(Subnet subnet, Topology topology) {
    this.topology = topology;
    topology.nodes().forEach(node -> named.put(node.guid(), node));
    found = subnet.nodesByGuid();
  }

  public String name(SubnetPort port) {
    return node(port).name() + ":" + port.number();
  }

  public String switchName(SubnetNode node) {
    return node(node.port(0)).name();
  }

  public String host(SubnetPort port) {
    return node(port).host();
  }

  /** Every switch and every link, but those inside a switch that lead to its aggregation node. */
  public List<PartFailure> each(List<SubnetNode> switches) {
    List<PartFailure> failures = new ArrayList<>();
    for (SubnetNode node : switches) {
      failures.add(new PartFailure(PartFailure.SWITCH, switchName(node), List.of(node.port(0))));
      for (SubnetPort port : node.physicalPorts()) {
        SubnetPort peer = port.peer();
        if (peer != null && found.containsKey(peer.node().guid()) && leads(port, peer)) {
          failures.add(
              new PartFailure(PartFailure.LINK, name(port) + " -- " + name(peer), List.of(port)));
        }
      }
    }
    return failures;
  }

  /** Switches, hosts, adapters, the cables at ports, or links as {@link #each} names them. */
  public PartFailure together(List<String> texts) {
    PortSelector names = new PortSelector(topology);
    List<SubnetPort> ports = texts.stream().flatMap(text -> ports(text, names)).toList();
    return new PartFailure(PartFailure.SET, String.join(", ", texts), ports);
  }

  private Stream<SubnetPort> ports(String text, PortSelector names) {
    String[] ends = text.split(" -- ", 2);
    if (ends.length == 2) {
      SubnetPort one = cabled(names.port(new Located<>(ends[0], FLAG)));
      if (!cabled(names.port(new Located<>(ends[1], FLAG))).equals(one.peer())) {
        throw new InputException(FLAG, "there is no link " + Quotes.of(text));
      }
      return Stream.of(one);
    }
    if (text.contains(":")) {
      return names.ports(new Located<>(text, FLAG)).stream().map(this::cabled);
    }
    return names.nodes(new Located<>(text, FLAG)).stream()
        .map(this::reached)
        .flatMap(node -> node.isSwitch() ? Stream.of(node.port(0)) : node.physicalPorts().stream());
  }

  private SubnetPort cabled(PortRef ref) {
    SubnetPort port = reached(ref.node()).port(ref.port());
    if (port.peer() == null) {
      throw new InputException(FLAG, name(port) + " has no link");
    }
    return port;
  }

  private SubnetNode reached(int index) {
    Node node = topology.nodes().get(index);
    SubnetNode reached = found.get(node.guid());
    if (reached == null) {
      throw new InputException(FLAG, node.name() + " cannot be reached as it is");
    }
    return reached;
  }

  /** Whether a link is listed from this end, which is a switch's. */
  private boolean leads(SubnetPort port, SubnetPort peer) {
    return peer.node().isSwitch()
        ? name(port).compareTo(name(peer)) < 0
        : !Node.describesAggregationNode(peer.node().description());
  }

  private Node node(SubnetPort port) {
    return requireNonNull(named.get(port.node().guid()));
  }
}
