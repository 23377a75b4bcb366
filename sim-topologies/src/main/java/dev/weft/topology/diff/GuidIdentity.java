package dev.weft.topology.diff;

import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.capture.NodeGuids;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What the GUIDs of two nodes prove. One that was assumed proves nothing. */
final class GuidIdentity {
  private GuidIdentity() {}

  /** A GUID that was made up from the name identifies nothing that the name does not. */
  static boolean hasGuid(Node node) {
    return !node.isGuidAssumed() && node.guid() != Guids.forName(node.name());
  }

  /** The ports whose GUIDs are neither assumed nor made up from the node's name. */
  static List<EndPort> knownPorts(Node node) {
    long generated = Guids.forName(node.name());
    return node.endPorts().stream()
        .filter(port -> !port.isGuidAssumed() && port.guid() != generated + port.number())
        .toList();
  }

  /** Those that were not assumed, with the node's own first. */
  static List<Long> guids(Node node) {
    return Stream.concat(
            node.isGuidAssumed() ? Stream.empty() : Stream.of(node.guid()),
            node.endPorts().stream().filter(port -> !port.isGuidAssumed()).map(EndPort::guid))
        .toList();
  }

  /** Ports count only where a node GUID is missing. */
  static boolean areSame(Node one, Node other) {
    return (one.isGuidAssumed() || other.isGuidAssumed())
        ? !Collections.disjoint(guids(one), guids(other))
        : one.guid() == other.guid();
  }

  /** For nodes that are not {@link #areSame}: whether they are surely two devices. */
  static boolean areDistinct(Node one, Node other) {
    if (!one.isGuidAssumed() && !other.isGuidAssumed()) {
      return hasGuid(one) && hasGuid(other);
    }
    List<Integer> numbers = knownPorts(one).stream().map(EndPort::number).toList();
    List<Long> ones = possibleNodeGuids(one);
    List<Long> others = possibleNodeGuids(other);
    return knownPorts(other).stream().anyMatch(port -> numbers.contains(port.number()))
        || (!ones.isEmpty() && !others.isEmpty() && Collections.disjoint(ones, others));
  }

  private static List<Long> possibleNodeGuids(Node node) {
    return hasGuid(node)
        ? List.of(node.guid())
        : knownPorts(node).stream().flatMap(NodeGuids::possibleFor).toList();
  }
}
