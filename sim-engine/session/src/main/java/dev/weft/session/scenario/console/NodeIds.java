package dev.weft.session.scenario.console;

import dev.weft.topology.Node;
import dev.weft.topology.NodeIndex;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNames;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Nodes as ibsim's commands call them: by GUID, as in a capture, or by the name in a net file. */
final class NodeIds {
  private final Topology topology;
  private final NodeIndex<Integer> byName;
  private final Map<String, List<Integer>> byAlias = new HashMap<>();

  NodeIds(Topology topology) {
    this.topology = topology;
    byName = NodeIndex.of(topology.nodes());
    for (int index = 0; index < topology.nodes().size(); index++) {
      Node node = topology.nodes().get(index);
      for (String alias : new HashSet<>(List.of(guidId(node), node.description()))) {
        byAlias.computeIfAbsent(alias, unseen -> new ArrayList<>()).add(index);
      }
    }
  }

  int find(String id, Location location) {
    List<Integer> found = matches(id);
    if (found.isEmpty()) {
      throw new InputException(location, byName.noSuchNode(id));
    }
    if (found.size() > 1) {
      throw new InputException(
          location,
          "%s is %d nodes; name one, as in \"%s\""
              .formatted(Quotes.of(id), found.size(), topology.nodes().get(found.get(0)).name()));
    }
    return found.get(0);
  }

  /** A quoted id that finds the node again: its description, where that will do. */
  String of(int index) {
    Node node = topology.nodes().get(index);
    String description = node.description();
    boolean isFit = !description.contains("\"") && matches(description).equals(List.of(index));
    return '"' + (isFit ? description : guidId(node)) + '"';
  }

  String of(PortRef port) {
    return of(port.node()) + "[" + port.port() + "]";
  }

  /** A net file's "module#node" and "host hca" were read as module.node and host/hca. */
  private List<Integer> matches(String id) {
    List<Integer> named = byName.all(id.replace('#', '.').replace(' ', '/'));
    return named.isEmpty() ? byAlias.getOrDefault(id, named) : named;
  }

  private static String guidId(Node node) {
    return NodeNames.id(node.kind(), node.guid());
  }
}
