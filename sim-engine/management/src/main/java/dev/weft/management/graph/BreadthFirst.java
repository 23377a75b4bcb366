package dev.weft.management.graph;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds connected parts among things that are not numbered, as {@link SwitchGraph}'s are. */
public final class BreadthFirst {
  private BreadthFirst() {}

  /** The first, and then all that it leads to and that is new to {@code seen}, nearest first. */
  public static <T> List<T> from(T first, Set<T> seen, Function<T, Stream<T>> neighbours) {
    List<T> found = new ArrayList<>(List.of(first));
    seen.add(first);
    for (int next = 0; next < found.size(); next++) {
      neighbours.apply(found.get(next)).filter(seen::add).forEach(found::add);
    }
    return found;
  }

  /** The part of each of some starts, but for those that an earlier one's part holds. */
  public static <T> List<List<T>> parts(Iterable<T> starts, Function<T, Stream<T>> neighbours) {
    List<List<T>> parts = new ArrayList<>();
    Set<T> seen = new HashSet<>();
    for (T start : starts) {
      if (!seen.contains(start)) {
        parts.add(from(start, seen, neighbours));
      }
    }
    return parts;
  }
}
