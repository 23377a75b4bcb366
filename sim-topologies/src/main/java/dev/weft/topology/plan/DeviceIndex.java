package dev.weft.topology.plan;

import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeIndex;
import dev.weft.topology.NodeKind;
import dev.weft.topology.capture.NodeNames;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.NameOrder;
import dev.weft.topology.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds a fabric's nodes and hosts by what a plan may call them, in any letter case. */
final class DeviceIndex {
  private final List<Node> nodes;
  private final NodeIndex<Integer> exact;
  private final Map<String, Set<Integer>> byName = new HashMap<>();
  private final Map<String, Set<Integer>> byAlias = new HashMap<>();
  private final Map<String, Set<String>> hosts = new HashMap<>();

  DeviceIndex(List<Node> nodes) {
    this.nodes = nodes;
    exact = NodeIndex.of(nodes);
    for (int index = 0; index < nodes.size(); index++) {
      Node node = nodes.get(index);
      put(byName, node.name(), index);
      put(byName, NodeNames.id(node.kind(), node.guid()), index);
      put(byName, Guids.format(node.guid()), index);
      put(byAlias, node.description().strip().replaceAll("\\s+", " "), index);
      put(byAlias, DirectorChip.of(node).map(DirectorChip::name).orElse(node.name()), index);
      if (node.kind() == NodeKind.CA) {
        put(hosts, node.host(), node.host());
      }
    }
  }

  /** By its name, its GUID, or a description that no other node has. */
  Optional<Integer> node(String name, Location at) {
    if (!exact.named(name).isEmpty()) {
      return Optional.of(exact.named(name).get(0));
    }
    Set<Integer> named = byName.getOrDefault(folded(name), Set.of());
    if (named.size() > 1 && exact.adaptersOf(name).isEmpty()) {
      throw ambiguous(name, named.stream().map(index -> nodes.get(index).name()).toList(), at);
    }
    Set<Integer> found = named.isEmpty() ? byAlias.getOrDefault(folded(name), Set.of()) : named;
    return found.size() == 1
            && (exact.adaptersOf(name).isEmpty() || exact.adaptersOf(name).containsAll(found))
        ? found.stream().findFirst()
        : Optional.empty();
  }

  /** A host's name as the fabric spells it, or as given if it has no such host. */
  String host(String name, Location at) {
    Set<String> found = hosts.getOrDefault(folded(name), Set.of(name));
    if (found.size() > 1 && !found.contains(name)) {
      throw ambiguous(name, List.copyOf(found), at);
    }
    return found.contains(name) ? name : found.iterator().next();
  }

  /** The names of a host's adapters, in order. */
  List<String> adapters(String host) {
    return exact.adaptersOf(host).stream()
        .map(index -> nodes.get(index).hca())
        .sorted(Comparator.comparing(NameOrder::key))
        .toList();
  }

  /**
   * Likewise for a host that should have {@code count}. An adapter without a link is not seen, and
   * would move the later ones up, so a host that has them all lends its names.
   */
  List<String> adapters(String host, int count) {
    List<String> own = adapters(host);
    if (own.isEmpty() || own.size() >= count) {
      return own;
    }
    return hosts.values().stream()
        .flatMap(Set::stream)
        .filter(peer -> exact.adaptersOf(peer).size() == count)
        .sorted()
        .map(this::adapters)
        .filter(names -> names.containsAll(own))
        .findFirst()
        .orElse(own);
  }

  static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static <T> void put(Map<String, Set<T>> map, String name, T value) {
    map.computeIfAbsent(folded(name), key -> new LinkedHashSet<>()).add(value);
  }

  private static InputException ambiguous(String name, List<String> meanings, Location at) {
    return at.error(
        "%s could be any of %s; match the letter case of one",
        Quotes.of(name), Words.some(meanings));
  }
}
