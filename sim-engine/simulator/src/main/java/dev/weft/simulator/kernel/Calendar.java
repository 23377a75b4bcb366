package dev.weft.simulator.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Entries sorted by time, then by order stamp. A new one is often among the next few that are due,
 * as a packet's next hop is, so the earliest form a short linked list. The others wait in heaps.
 * Those due soon have a small one of their own, apart from the many timers and queued MADs.
 */
final class Calendar extends Padded {
  private static final int LONGEST_LIST = 16;
  private static final long SOON_PS = 2 * Picos.MICROSECOND;

  private final EntryHeap soon = new EntryHeap();
  private final EntryHeap later = new EntryHeap();

  /** The start of the list, all of which precedes the heaps. Null only if they are empty too. */
  private @Nullable CalendarEntry head;

  private int listed;

  /** The time of the heaps' earliest entry. */
  private long heapsStartPs = Long.MAX_VALUE;

  @Nullable CalendarEntry first() {
    return head;
  }

  void add(CalendarEntry entry) {
    CalendarEntry first = head;
    if (first == null || entry.precedes(first)) {
      entry.next = first;
      head = entry;
      listed++;
    } else {
      addBehind(first, entry);
    }
  }

  /** Takes out the entry that {@link #first} has given. */
  void remove(CalendarEntry first) {
    head = first.next;
    if (--listed == 0) {
      refill();
    }
  }

  private void addBehind(CalendarEntry first, CalendarEntry entry) {
    if (entry.timePs > heapsStartPs || (entry.timePs == heapsStartPs && !precedesHeaps(entry))) {
      push(entry, first);
      return;
    }
    CalendarEntry before = first;
    while (before.next != null && before.next.precedes(entry)) {
      before = before.next;
    }
    entry.next = before.next;
    before.next = entry;
    if (++listed > LONGEST_LIST) {
      spill(first);
    }
  }

  private boolean precedesHeaps(CalendarEntry entry) {
    CalendarEntry earliest = earlier().first();
    return earliest == null || entry.precedes(earliest);
  }

  /** Moves all but the start of the list to the heaps. */
  private void spill(CalendarEntry first) {
    CalendarEntry last = first;
    for (listed = 1; listed < LONGEST_LIST / 2 && last.next != null; listed++) {
      last = last.next;
    }
    for (CalendarEntry entry = last.next; entry != null; entry = entry.next) {
      push(entry, first);
    }
    last.next = null;
  }

  private void push(CalendarEntry entry, CalendarEntry first) {
    (entry.timePs - first.timePs < SOON_PS ? soon : later).push(entry);
    heapsStartPs = Math.min(heapsStartPs, entry.timePs);
  }

  private void refill() {
    EntryHeap heap = earlier();
    if (heap.first() != null) {
      CalendarEntry entry = heap.pop();
      entry.next = null;
      head = entry;
      listed = 1;
      heapsStartPs = Math.min(soon.firstTimePs(), later.firstTimePs());
    }
  }

  private EntryHeap earlier() {
    return soon.leads(later) ? soon : later;
  }
}
