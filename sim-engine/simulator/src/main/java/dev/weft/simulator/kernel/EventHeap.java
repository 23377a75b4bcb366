package dev.weft.simulator.kernel;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Events by time and then order, in a heap. Both are kept beside the events, so that sifting visits
 * none that may have left the cache.
 */
final class EventHeap extends Padded {
  private static final int CHILDREN = 4;

  private @Nullable CalendarEntry[] events = new CalendarEntry[64];
  private long[] timesPs = new long[events.length];
  private long[] orders = new long[events.length];
  private int size;

  @Nullable CalendarEntry first() {
    return events[0];
  }

  /** Whether this heap's first event comes before all those of another. */
  boolean leads(EventHeap other) {
    return size > 0 && (other.size == 0 || other.follows(0, timesPs[0], orders[0]));
  }

  void push(CalendarEntry event) {
    if (size == events.length) {
      events = Arrays.copyOf(events, size * 2);
      timesPs = Arrays.copyOf(timesPs, size * 2);
      orders = Arrays.copyOf(orders, size * 2);
    }
    int hole = size++;
    while (hole > 0 && follows((hole - 1) / CHILDREN, event.timePs, event.order)) {
      hole = fill(hole, (hole - 1) / CHILDREN);
    }
    events[hole] = event;
    timesPs[hole] = event.timePs;
    orders[hole] = event.order;
  }

  CalendarEntry pop() {
    CalendarEntry first = requireNonNull(events[0]);
    int last = --size;
    int hole = 0;
    for (int child = 1; child < size; child = CHILDREN * hole + 1) {
      int earliest = earliest(child, Math.min(size, child + CHILDREN));
      if (follows(earliest, timesPs[last], orders[last])) {
        break;
      }
      hole = fill(hole, earliest);
    }
    fill(hole, last);
    events[last] = null;
    return first;
  }

  private int earliest(int from, int to) {
    int best = from;
    for (int i = from + 1; i < to; i++) {
      best = follows(best, timesPs[i], orders[i]) ? i : best;
    }
    return best;
  }

  private boolean follows(int index, long timePs, long order) {
    return timesPs[index] > timePs || (timesPs[index] == timePs && orders[index] > order);
  }

  /** Moves an event into the hole, and returns the hole that it leaves. */
  private int fill(int hole, int from) {
    events[hole] = events[from];
    timesPs[hole] = timesPs[from];
    orders[hole] = orders[from];
    return from;
  }
}
