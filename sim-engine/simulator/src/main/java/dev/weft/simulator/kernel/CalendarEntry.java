package dev.weft.simulator.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Something that happens at a time. It is a class, so that a packet can be its own entry in the
 * calendar; for that reason it may be scheduled only once at a time.
 */
public abstract class CalendarEntry {
  long timePs;
  long order;
  int home;
  @Nullable CalendarEntry next;

  protected abstract void fire();

  static CalendarEntry of(Runnable task) {
    return new CalendarEntry() {
      @Override
      protected void fire() {
        task.run();
      }
    };
  }

  final boolean precedes(CalendarEntry other) {
    return timePs < other.timePs || (timePs == other.timePs && order < other.order);
  }
}
