package dev.weft.session.scenario;

import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.core.Countdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the steps of one {@link After} wait for. */
public final class Gate {
  final After after;
  final Milestone opened = new Milestone();

  /** When the steps begin that it waits for. */
  final List<Moment> behind = new ArrayList<>();

  /** The ends of the steps that it names. */
  final List<Milestone> awaited = new ArrayList<>();

  long earliestNs;

  /** 0 until {@link StepOrder} has placed it. */
  int depth;

  private boolean isWatching;

  Gate(After after) {
    this.after = after;
  }

  /** Begins to wait, unless it has already. Delays without a gate count from now. */
  void watch(Testbed testbed) {
    if (isWatching) {
      return;
    }
    isWatching = true;
    Countdown left = new Countdown();
    left.add(awaited.size() + behind.size());
    for (Milestone end : awaited) {
      end.whenDecided(obstacle -> count(testbed, obstacle, 0, left));
    }
    for (Moment start : behind) {
      Gate earlier = start.gate();
      if (earlier == null) {
        count(testbed, Optional.empty(), Math.max(0, start.delayNs()), left);
      } else {
        earlier.opened.whenDecided(obstacle -> count(testbed, obstacle, start.delayNs(), left));
      }
    }
    // Steps that are due at this very time must have had their effect first.
    left.whenZero(() -> testbed.after(0, () -> open(testbed)));
  }

  private void count(Testbed testbed, Optional<String> obstacle, long delayNs, Countdown left) {
    if (obstacle.isEmpty()) {
      testbed.after(delayNs, left::endOne);
    } else {
      testbed.after(0, () -> opened.decide(obstacle));
    }
  }

  private void open(Testbed testbed) {
    if (after.names.contains(After.SETTLED)) {
      Settling.await(testbed, true, opened::decide);
    } else {
      opened.decide(Optional.empty());
    }
  }
}
