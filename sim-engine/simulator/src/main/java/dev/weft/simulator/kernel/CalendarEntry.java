package dev.weft.simulator.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Something that happens at a simulated time. A packet can be its own entry, which saves an
 * allocation. An entry may be in the calendar only once at a time.
 */
public abstract class CalendarEntry {
  long timePs;
  long order;
  int group;

  /** Links it in the calendar, or in a {@link Pool}. */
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
