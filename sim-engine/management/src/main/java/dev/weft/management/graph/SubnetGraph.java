package dev.weft.management.graph;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes a {@link SwitchGraph} of some switches of a subnet, numbered in their order. */
public final class SubnetGraph {
  /** Where an end port meets the switches: at its cable's far end, or at port 0 of its own. */
  public record Home(int sw, int port) {}

  private final List<SubnetNode> switches;
  private final Map<SubnetNode, Integer> numbers = new HashMap<>();

  public SubnetGraph(List<SubnetNode> switches) {
    this.switches = switches;
    switches.forEach(node -> numbers.put(node, numbers.size()));
  }

  /** These switches and the links among them, without destinations. */
  public SwitchGraph.Builder graph() {
    return graph(port -> true);
  }

  /** Likewise, with only the links of some ports. */
  public SwitchGraph.Builder graph(Predicate<SubnetPort> isUsed) {
    SwitchGraph.Builder graph = new SwitchGraph.Builder();
    switches.forEach(node -> graph.addSwitch(node.portCount()));
    for (int near = 0; near < switches.size(); near++) {
      for (SubnetPort port : switches.get(near).physicalPorts()) {
        SubnetPort peer = port.peer();
        Integer far = peer == null ? null : numbers.get(peer.node());
        if (peer != null && far != null && isUsed.test(port)) {
          graph.link(near, port.number(), far, peer.number());
        }
      }
    }
    return graph;
  }

  /** An end port at these LIDs, unless it is cabled to none of the switches. */
  public Optional<Destination> destination(SubnetPort endPort, int lid, int lmc, boolean isHost) {
    return home(endPort).map(home -> new Destination(lid, lmc, home.sw, home.port, isHost));
  }

  /** The same at the LIDs that the port has. */
  public Optional<Destination> destination(SubnetPort endPort, boolean isHost) {
    return destination(endPort, endPort.lid(), endPort.lmc(), isHost);
  }

  public Optional<Home> home(SubnetPort endPort) {
    SubnetPort home = endPort.node().isSwitch() ? endPort : endPort.peer();
    return home == null
        ? Optional.empty()
        : Optional.ofNullable(numbers.get(home.node())).map(sw -> new Home(sw, home.number()));
  }
}
