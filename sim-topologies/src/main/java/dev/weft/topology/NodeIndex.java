package dev.weft.topology;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Looks up nodes, or values kept for them, by the node part of a {@link PortSpec}. */
public final class NodeIndex<T> {
  private final Map<String, List<T>> byName = new LinkedHashMap<>();
  private final Map<String, List<T>> byHost = new HashMap<>();

  /** Finds each node's position in the list. */
  public static NodeIndex<Integer> of(List<Node> nodes) {
    NodeIndex<Integer> index = new NodeIndex<>();
    for (int i = 0; i < nodes.size(); i++) {
      index.add(nodes.get(i).name(), i);
    }
    return index;
  }

  public void add(String node, T value) {
    byName.computeIfAbsent(node, name -> new ArrayList<>(1)).add(value);
    if (node.contains("/")) {
      byHost.computeIfAbsent(PortSpec.host(node), host -> new ArrayList<>(1)).add(value);
    }
  }

  public List<T> named(String node) {
    return byName.getOrDefault(node, List.of());
  }

  public List<T> adaptersOf(String host) {
    return byHost.getOrDefault(host, List.of());
  }

  /** The node of this name, and the adapters of the host of this name. */
  public List<T> all(String name) {
    return Stream.concat(named(name).stream(), adaptersOf(name).stream()).toList();
  }

  /** The node of this name or, if there is none, the adapters of the host of this name. */
  public List<T> find(String name, Location location) {
    List<T> found = byName.getOrDefault(name, adaptersOf(name));
    if (found.isEmpty()) {
      throw location.error(noSuchNode(name));
    }
    return found;
  }

  /** Says that no node has this name, and which name is nearest. */
  public String noSuchNode(String name) {
    List<String> names =
        byName.keySet().stream()
            .map(node -> name.contains("/") ? node : PortSpec.host(node))
            .toList();
    return "there is no switch or host " + Quotes.of(name) + Spelling.hint(name, names);
  }
}
