package dev.weft.session.analysis.export;

import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Numbers a fabric's nodes in their order. A new name or GUID is no function of the old one, so
 * nothing is gained by guessing that.
 */
final class Pseudonyms {
  private final Map<Long, Long> guids = new HashMap<>();
  private final Map<String, String> psids = new HashMap<>(Map.of("", ""));
  private final Topology topology;

  /** The nodes keep their order, so a {@link PortRef} means the same in both fabrics. */
  Pseudonyms(Topology original) {
    List<Node> plain = new ArrayList<>();
    for (NodeKind kind : NodeKind.values()) {
      Map<String, List<Node>> hosts =
          original.nodes().stream()
              .filter(node -> node.kind() == kind)
              .collect(Collectors.groupingBy(Node::host, LinkedHashMap::new, Collectors.toList()));
      String format = prefix(kind) + "%0" + Integer.toString(hosts.size()).length() + "d";
      int number = 0;
      for (List<Node> nodes : hosts.values()) {
        String host = String.format(Locale.ROOT, format, ++number);
        for (int i = 0; i < nodes.size(); i++) {
          plain.add(standIn(nodes.get(i), kind == NodeKind.CA ? host + "/mlx5_" + i : host));
        }
      }
    }
    topology =
        original.withNodes(
            IntStream.range(0, plain.size())
                .mapToObj(index -> relabel(original.nodes().get(index), plain.get(index)))
                .toList(),
            Location.of("--anonymize"));
  }

  Topology topology() {
    return topology;
  }

  /** For any identifier, be it a node's, a port's or nobody's. Equal ones stay equal. */
  long of(long guid) {
    int count = guids.size();
    return guids.computeIfAbsent(guid, unseen -> Guids.forName("identifier " + count));
  }

  private Node standIn(Node node, String name) {
    Node plain = Node.plain(node.kind(), name, node.portCount(), node.rate());
    node.endPorts().forEach(port -> guids.put(port.guid(), plain.endPort(port.number()).guid()));
    guids.put(node.guid(), plain.guid());
    return plain;
  }

  /** An aggregation node is known only by its description, and is not routed as a host. */
  private Node relabel(Node node, Node plain) {
    // A large site may have boards of its own.
    int boards = psids.size();
    String psid = psids.computeIfAbsent(node.firmware().psid(), unseen -> "BOARD_" + boards);
    return node.withFirmware(node.firmware().withPsid(psid))
        .relabelled(
            plain.name(),
            Node.describesAggregationNode(node.description())
                ? "Aggregation Node"
                : plain.description(),
            plain.guid(),
            of(node.systemImageGuid()),
            node.endPorts().stream()
                .map(port -> new EndPort(port.number(), of(port.guid()), port.lid(), port.lmc()))
                .toList());
  }

  private static String prefix(NodeKind kind) {
    return switch (kind) {
      case SWITCH -> "switch";
      case CA -> "host";
      case ROUTER -> "router";
    };
  }
}
