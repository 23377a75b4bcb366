package dev.weft.simulator.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Events by time and then order. Most are due soon, and have a small heap apart from the many
 * timers and queued MADs that wait for long. An event often causes the very next one, as when a
 * packet crosses idle links, so the earliest may wait outside both.
 */
final class Calendar extends Padded {
  private static final long SOON_PS = 2 * Picos.MICROSECOND;

  private final EventHeap soon = new EventHeap();
  private final EventHeap later = new EventHeap();
  private @Nullable CalendarEntry front;
  private long soonEndsPs;

  @Nullable CalendarEntry first() {
    return front == null ? earlier().first() : front;
  }

  void add(CalendarEntry event) {
    CalendarEntry first = first();
    if (first != null && !event.precedes(first)) {
      push(event);
      return;
    }
    if (front != null) {
      push(front);
    }
    front = event;
  }

  void removeFirst() {
    soonEndsPs = (front == null ? earlier().pop() : front).timePs + SOON_PS;
    front = null;
  }

  private void push(CalendarEntry event) {
    (event.timePs < soonEndsPs ? soon : later).push(event);
  }

  private EventHeap earlier() {
    return soon.leads(later) ? soon : later;
  }
}
