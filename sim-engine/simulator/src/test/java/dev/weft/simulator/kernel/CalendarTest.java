package dev.weft.simulator.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CalendarTest {
  @Property(tries = 50, seed = "1")
  void eventsLeaveInOrderHoweverFarAheadTheyWereAdded(@ForAll long seed) {
    Random random = new Random(seed);
    Calendar calendar = new Calendar();
    Queue<CalendarEntry> expected =
        new PriorityQueue<>(
            Comparator.<CalendarEntry>comparingLong(event -> event.timePs)
                .thenComparingLong(event -> event.order));
    long nowPs = 0;

    for (int step = 0; step < 2000; step++) {
      // It grows and shrinks by turns, so that entries pass between the list and the heaps.
      if (expected.isEmpty() || random.nextInt(5) < (step / 100 % 2 == 0 ? 4 : 1)) {
        CalendarEntry event = CalendarEntry.of(() -> {});
        event.timePs = nowPs + random.nextInt(8) * Picos.MICROSECOND;
        event.order = random.nextLong();
        calendar.add(event);
        expected.add(event);
      } else {
        nowPs = expected.element().timePs;
        calendar.remove(expected.remove());
      }
      assertThat(calendar.first()).isSameAs(expected.peek());
    }
  }
}
