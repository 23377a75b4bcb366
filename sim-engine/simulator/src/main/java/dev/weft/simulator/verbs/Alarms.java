package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.Scheduler;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The timers of one adapter. They share an event, so the calendar holds none that was cancelled.
 */
final class Alarms {
  private static final long NEVER = Long.MAX_VALUE;

  record Alarm(long timePs, long serial, Runnable action) {}

  private static final Comparator<Alarm> BY_TIME =
      Comparator.comparingLong(Alarm::timePs).thenComparingLong(Alarm::serial);

  private final Scheduler source;
  private final NavigableSet<Alarm> pending = new TreeSet<>(BY_TIME);
  private long serials;
  private long wakePs = NEVER;

  Alarms(Scheduler source) {
    this.source = source;
  }

  Alarm set(long timePs, Runnable action) {
    Alarm alarm = new Alarm(timePs, serials++, action);
    pending.add(alarm);
    wakeBy(timePs);
    return alarm;
  }

  void cancel(Alarm alarm) {
    pending.remove(alarm);
  }

  private void wakeBy(long timePs) {
    if (timePs < wakePs) {
      wakePs = timePs;
      source.after(timePs - source.nowPs(), this::ring);
    }
  }

  private void ring() {
    if (source.nowPs() != wakePs) {
      return;
    }
    while (!pending.isEmpty() && pending.first().timePs <= wakePs) {
      requireNonNull(pending.pollFirst()).action.run();
    }
    wakePs = NEVER;
    if (!pending.isEmpty()) {
      wakeBy(pending.first().timePs);
    }
  }
}
