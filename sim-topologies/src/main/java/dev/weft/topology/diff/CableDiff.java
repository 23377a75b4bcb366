package dev.weft.topology.diff;

import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Compares the cables of two fabrics whose nodes have been paired. */
final class CableDiff {
  private final DiffSide before;
  private final DiffSide after;

  /* The cables that nothing has accounted for yet. */
  private final Set<Link> gone;
  private final Set<Link> come;

  private final List<Difference<Cable>> found = new ArrayList<>();

  CableDiff(DiffSide before, DiffSide after) {
    this.before = before;
    this.after = after;
    gone = cables(before, after);
    come = cables(after, before);
    // Swapped cables could be read from either end, so the likelier readings go first.
    pairWhere((stayed, from, to) -> before.partner(from).equals(Optional.of(to)));
    pairWhere((stayed, from, to) -> before.partner(from.node()) == to.node());
    pairWhere((stayed, from, to) -> !before.topology.node(stayed).isSwitch());
    pairWhere((stayed, from, to) -> true);
    gone.forEach(link -> found.add(Difference.removed(cable(link, link.a(), before, after))));
    come.forEach(link -> found.add(Difference.added(cable(link, link.a(), after, before))));
    found.sort(Comparator.comparing(Difference::change));
  }

  List<Difference<Cable>> differences() {
    return found;
  }

  /** Whether two cables that share a port count as one cable whose other end was moved. */
  private interface Reading {
    boolean fits(PortRef stayed, PortRef from, PortRef to);
  }

  private void pairWhere(Reading reading) {
    for (Link old : List.copyOf(gone)) {
      for (PortRef stayed : List.of(old.a(), old.b())) {
        before.partner(stayed).ifPresent(port -> pair(old, stayed, port, reading));
      }
    }
  }

  private void pair(Link old, PortRef stayed, PortRef port, Reading reading) {
    Link now = after.farEnds.cableAt(port).filter(come::contains).orElse(null);
    if (now == null
        || !reading.fits(stayed, old.otherEnd(stayed), now.otherEnd(port))
        || !gone.remove(old)) {
      return;
    }
    come.remove(now);
    boolean hasMoved =
        !before.partner(old.otherEnd(stayed)).equals(Optional.of(now.otherEnd(port)));
    boolean areRatesKnown = !old.isRateAssumed() && !now.isRateAssumed();
    if (hasMoved || (areRatesKnown && !old.rate().equals(now.rate()))) {
      found.add(
          Difference.of(
              hasMoved ? Change.MOVED : Change.RATE,
              cable(old, stayed, before, after),
              cable(now, port, after, before)));
    }
  }

  private static Set<Link> cables(DiffSide side, DiffSide other) {
    return side.topology.links().stream()
        .filter(link -> !side.isPartOfAnotherSwitch(link.b().node(), other))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static Cable cable(Link link, PortRef first, DiffSide side, DiffSide other) {
    Function<PortRef, String> name = port -> side.name(port.node(), other) + ":" + port.port();
    return new Cable(
        name.apply(first),
        name.apply(link.otherEnd(first)),
        link.isRateAssumed() ? Optional.empty() : Optional.of(link.rate()));
  }
}
