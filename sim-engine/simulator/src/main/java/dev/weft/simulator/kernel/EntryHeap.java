package dev.weft.simulator.kernel;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A heap of entries. It keeps their keys in arrays, so that sifting causes no cache misses. */
final class EntryHeap extends Padded {
  private static final int CHILDREN = 4;

  private @Nullable CalendarEntry[] entries = new CalendarEntry[64];
  private long[] timesPs = new long[entries.length];
  private long[] orders = new long[entries.length];
  private int size;

  @Nullable CalendarEntry first() {
    return entries[0];
  }

  /** The largest value if it is empty. */
  long firstTimePs() {
    return size == 0 ? Long.MAX_VALUE : timesPs[0];
  }

  /** Whether this heap's first entry comes before all those of another. */
  boolean leads(EntryHeap other) {
    return size > 0 && (other.size == 0 || other.follows(0, timesPs[0], orders[0]));
  }

  void push(CalendarEntry entry) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, size * 2);
      timesPs = Arrays.copyOf(timesPs, size * 2);
      orders = Arrays.copyOf(orders, size * 2);
    }
    int hole = size++;
    while (hole > 0 && follows((hole - 1) / CHILDREN, entry.timePs, entry.order)) {
      hole = fill(hole, (hole - 1) / CHILDREN);
    }
    entries[hole] = entry;
    timesPs[hole] = entry.timePs;
    orders[hole] = entry.order;
  }

  CalendarEntry pop() {
    CalendarEntry first = requireNonNull(entries[0]);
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
    entries[last] = null;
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

  /** Moves an entry into the hole, and returns the hole that it leaves. */
  private int fill(int hole, int from) {
    entries[hole] = entries[from];
    timesPs[hole] = timesPs[from];
    orders[hole] = orders[from];
    return from;
  }
}
