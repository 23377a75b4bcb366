package dev.weft.topology.file;

import dev.weft.topology.EndPort;
import dev.weft.topology.Lids;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a node has where the file says nothing about it. */
record NodeDefaults(Rate rate, Mtu mtu, int lmc) {
  static final NodeDefaults BUILT_IN = new NodeDefaults(Rate.DEFAULT, Mtu.DEFAULT, 0);

  static final Key<Integer> LMC =
      new Key<>("lmc", ValueType.integer(0, Lids.MAX_LMC), "the LMC of adapter and router ports");
  static final Keys KEYS = Keys.of("defaults", NodeKeys.RATE, NodeKeys.MTU, LMC);

  /** What most nodes of one kind have or, if there is none, most nodes. */
  static NodeDefaults usualFor(NodeKind kind, List<Node> nodes) {
    List<Node> peers =
        nodes.stream()
            .filter(node -> kind == NodeKind.SWITCH ? node.isSwitch() : node.isHostAdapter())
            .toList();
    return usualAmong(peers.isEmpty() ? nodes : peers);
  }

  static NodeDefaults usualAmong(List<Node> nodes) {
    Stream<EndPort> endNodePorts =
        nodes.stream().filter(node -> !node.isSwitch()).flatMap(node -> node.endPorts().stream());
    return new NodeDefaults(
        commonest(nodes.stream().map(Node::rate), BUILT_IN.rate),
        commonest(nodes.stream().map(Node::mtu), BUILT_IN.mtu),
        commonest(endNodePorts.map(EndPort::lmc), BUILT_IN.lmc));
  }

  /** These, but for what a file's {@code defaults} give. */
  NodeDefaults with(Values values) {
    return new NodeDefaults(
        values.get(NodeKeys.RATE).orElse(rate),
        values.get(NodeKeys.MTU).orElse(mtu),
        values.get(LMC).orElse(lmc));
  }

  Node newNode(NodeKind kind, String name, int portCount) {
    return giveLmc(limitMtu(Node.plain(kind, name, portCount, rate)));
  }

  Node limitMtu(Node node) {
    return node.withMtu(node.mtu().min(mtu));
  }

  Node giveLmc(Node node) {
    if (node.isSwitch() || lmc == 0) {
      return node;
    }
    List<EndPort> ports = node.endPorts().stream().map(port -> port.withLmc(lmc)).toList();
    return node.relabelled(
        node.name(), node.description(), node.guid(), node.systemImageGuid(), ports);
  }

  private static <T> T commonest(Stream<T> values, T ifNone) {
    Map<T, Integer> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(value, 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(ifNone);
  }
}
