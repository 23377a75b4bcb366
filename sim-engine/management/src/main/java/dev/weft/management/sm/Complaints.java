package dev.weft.management.sm;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Puts problems in the timeline when they come and when they go, and not at every sweep between.
 */
final class Complaints {
  private Set<String> known = Set.of();

  /** Returns whether the sweep met anything new. */
  boolean update(SweepResult sweep, Consumer<String> timeline) {
    Set<String> current = sweep.warnings();
    List<String> fresh = current.stream().filter(complaint -> !known.contains(complaint)).toList();
    fresh.forEach(complaint -> timeline.accept("warning: " + complaint));
    long gone = known.stream().filter(complaint -> !current.contains(complaint)).count();
    if (gone > 0) {
      timeline.accept(gone == 1 ? "1 warning no longer holds" : gone + " warnings no longer hold");
    }
    known = current;
    return !fresh.isEmpty();
  }
}
