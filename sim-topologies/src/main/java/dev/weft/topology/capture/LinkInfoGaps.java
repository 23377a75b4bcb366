package dev.weft.topology.capture;

import dev.weft.topology.Guids;
import dev.weft.topology.NodeKind;
import dev.weft.topology.input.Quotes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Infers what iblinkinfo omits: a far end's GUID or, with {@code -l}, a node's kind. */
final class LinkInfoGaps {
  /** Adapters with more ports are rare, and switches with fewer are not made. */
  private static final int MOST_ADAPTER_PORTS = 2;

  /** All that a line is sure to say of a far end. */
  private record Looks(int lid, String description, int number) {
    static Looks of(SeenPort port) {
      return new Looks(port.lid, port.description.strip(), port.number);
    }

    Looks node() {
      return new Looks(lid, description, 0);
    }
  }

  private record Cable(Looks near, Looks far) {}

  private LinkInfoGaps() {}

  static void fill(List<LinkLine> lines) {
    findGuids(lines);
    Map<Long, List<SeenPort>> byGuid =
        lines.stream().flatMap(LinkLine::ends).collect(Collectors.groupingBy(port -> port.guid));
    for (List<SeenPort> ports : byGuid.values()) {
      NodeKind kind =
          ports.stream()
              .map(port -> port.kind)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseGet(() -> guessKind(ports));
      ports.forEach(port -> port.kind = kind);
    }
  }

  /** Pairs lines that describe each other, since LIDs and descriptions need not be unique. */
  private static void findGuids(List<LinkLine> lines) {
    Map<Cable, Set<Long>> byCable = new HashMap<>();
    Map<Looks, Set<Long>> byNode = new HashMap<>();
    for (LinkLine line : lines) {
      byNode
          .computeIfAbsent(Looks.of(line.near()).node(), looks -> new HashSet<>())
          .add(line.near().guid);
      if (line.far() != null) {
        byCable
            .computeIfAbsent(
                new Cable(Looks.of(line.near()), Looks.of(line.far())), cable -> new HashSet<>())
            .add(line.near().guid);
      }
    }
    for (LinkLine line : lines) {
      SeenPort far = line.far();
      if (far != null && far.guid == 0) {
        Set<Long> listed = byNode.getOrDefault(Looks.of(far).node(), Set.of());
        Set<Long> guids =
            byCable.getOrDefault(new Cable(Looks.of(far), Looks.of(line.near())), listed);
        far.guid = theOne(far, guids);
        far.isGuidAssumed = guids.isEmpty();
      }
    }
  }

  /** A node that has no line of its own gets a GUID made from its looks. */
  private static long theOne(SeenPort far, Set<Long> guids) {
    if (guids.size() > 1) {
      throw far.location.error(
          "%d nodes are called %s and have LID %d, so this cable could lead to any; 'iblinkinfo -l' gives their GUIDs",
          guids.size(), Quotes.of(far.description), far.lid);
    }
    return guids.isEmpty()
        ? Guids.forName(far.description + "/" + far.lid)
        : guids.iterator().next();
  }

  /** Only on a switch do ports share a GUID. */
  private static NodeKind guessKind(List<SeenPort> ports) {
    int first = ports.get(0).number;
    boolean isListedAtBothEnds = ports.size() > 1;
    return ports.stream().anyMatch(port -> port.number != first)
            || (first > MOST_ADAPTER_PORTS && !isListedAtBothEnds)
        ? NodeKind.SWITCH
        : NodeKind.CA;
  }
}
