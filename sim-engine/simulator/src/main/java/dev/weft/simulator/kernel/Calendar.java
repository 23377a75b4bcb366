package dev.weft.simulator.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Entries sorted by time, then by order stamp. Those due soon have a small heap of their own, apart
 * from the many timers and queued MADs. The earliest may wait outside both heaps, since an entry
 * often schedules the very next one.
 */
final class Calendar extends Padded {
  private static final long SOON_PS = 2 * Picos.MICROSECOND;

  private final EntryHeap soon = new EntryHeap();
  private final EntryHeap later = new EntryHeap();
  private @Nullable CalendarEntry front;
  private long soonEndsPs;

  @Nullable CalendarEntry first() {
    return front == null ? earlier().first() : front;
  }

  void add(CalendarEntry entry) {
    CalendarEntry first = first();
    if (first != null && !entry.precedes(first)) {
      push(entry);
      return;
    }
    if (front != null) {
      push(front);
    }
    front = entry;
  }

  void removeFirst() {
    soonEndsPs = (front == null ? earlier().pop() : front).timePs + SOON_PS;
    front = null;
  }

  private void push(CalendarEntry entry) {
    (entry.timePs < soonEndsPs ? soon : later).push(entry);
  }

  private EntryHeap earlier() {
    return soon.leads(later) ? soon : later;
  }
}
