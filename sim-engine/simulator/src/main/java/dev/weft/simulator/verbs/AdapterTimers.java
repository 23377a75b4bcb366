package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.Scheduler;
import java.util.NavigableSet;
import java.util.TreeSet;

/** An adapter's timers. They share one calendar entry, so cancelled ones do not pile up. */
final class AdapterTimers {
  private static final long NEVER = Long.MAX_VALUE;

  record Alarm(long timePs, long serial, Runnable action) implements Comparable<Alarm> {
    @Override
    public int compareTo(Alarm other) {
      return timePs != other.timePs
          ? Long.compare(timePs, other.timePs)
          : Long.compare(serial, other.serial);
    }
  }

  private final Scheduler scheduler;
  private final NavigableSet<Alarm> pending = new TreeSet<>();
  private long serials;
  private long wakePs = NEVER;

  AdapterTimers(Scheduler scheduler) {
    this.scheduler = scheduler;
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
      scheduler.after(timePs - scheduler.nowPs(), this::ring);
    }
  }

  private void ring() {
    if (scheduler.nowPs() != wakePs) {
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
