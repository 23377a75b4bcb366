package dev.weft.topology.capture;

import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the nodes of ports, for lists that give only the ports' own GUIDs. */
public final class NodeGuids {
  /** From a Connect-IB's first port to its second. On other adapters it is 1. */
  private static final int WIDE_STEP = 8;

  /** Descriptions of adapters that are later than ConnectX-3, by their drivers or their makers. */
  private static final Pattern LATER_ADAPTER =
      Pattern.compile("mlx5_|ConnectX-?[4-9]|BlueField|Aggregation Node");

  private NodeGuids() {}

  /** The GUIDs that the node of a port may have, as adapters number their ports. */
  public static Stream<Long> possibleFor(EndPort port) {
    return Stream.of(0, port.number(), port.number() == 2 ? WIDE_STEP : 0)
        .map(step -> port.guid() - step);
  }

  static void infer(List<LinkLine> lines) {
    Map<Long, SeenPort> byGuid = new TreeMap<>(Long::compareUnsigned);
    lines.stream().flatMap(LinkLine::ends).forEach(port -> byGuid.putIfAbsent(port.guid, port));
    Set<Long> taken = new HashSet<>(byGuid.keySet());
    Map<Long, Long> nodes = new HashMap<>();
    for (SeenPort port : byGuid.values()) {
      nodes.put(
          port.guid,
          port.isOnSwitch()
              ? port.guid
              : lowerSibling(port, byGuid)
                  .map(sibling -> nodes.get(sibling.guid))
                  .orElseGet(() -> guess(port, taken)));
    }
    for (SeenPort port : lines.stream().flatMap(LinkLine::ends).toList()) {
      port.nodeGuid = nodes.getOrDefault(port.guid, port.guid);
      port.isNodeGuidAssumed = port.isGuidAssumed || !port.isOnSwitch();
    }
  }

  private static Optional<SeenPort> lowerSibling(SeenPort port, Map<Long, SeenPort> byGuid) {
    return IntStream.rangeClosed(1, WIDE_STEP)
        .mapToObj(step -> byGuid.get(port.guid - step))
        .filter(Objects::nonNull)
        .filter(other -> other.kind == port.kind && other.description.equals(port.description))
        .filter(
            other ->
                port.guid - other.guid == port.number - other.number
                    || (port.guid - other.guid == WIDE_STEP
                        && port.number == 2
                        && other.number == 1))
        .findFirst();
  }

  /** Up to ConnectX-3, ports count on from their node's even GUID. Later ones share it. */
  private static long guess(SeenPort port, Set<Long> taken) {
    long below = port.guid - port.number;
    boolean countsOn =
        Guids.isGenerated(below)
            || port.number > 1
            || !LATER_ADAPTER.matcher(port.description).find();
    return countsOn && below != 0 && below % 2 == 0 && taken.add(below) ? below : port.guid;
  }
}
