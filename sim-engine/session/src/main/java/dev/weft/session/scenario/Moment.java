package dev.weft.session.scenario;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When a step is due: so long after a gate has opened or, without one, after time 0. */
record Moment(@Nullable Gate gate, long delayNs) {
  long earliestNs() {
    return gate == null ? delayNs : gate.earliestNs + delayNs;
  }

  /** How many gates in a row must open first. */
  int depth() {
    return gate == null ? 0 : gate.depth;
  }

  /** Whether it comes no later than the other, however long the work before them takes. */
  boolean isSurelyBy(Moment other) {
    if (gate == null) {
      return delayNs <= other.earliestNs();
    }
    Set<Gate> seen = new HashSet<>();
    Deque<Moment> left = new ArrayDeque<>(List.of(other));
    while (!left.isEmpty()) {
      Moment each = left.pop();
      if (gate.equals(each.gate) && delayNs <= each.delayNs) {
        return true;
      }
      if (each.gate != null && seen.add(each.gate)) {
        left.addAll(each.gate.behind);
      }
    }
    return false;
  }
}
