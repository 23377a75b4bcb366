package dev.weft.simulator.kernel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A calendar and the present time. One thread runs it, and owns every device that belongs to it.
 */
final class Shard extends Padded {
  static final long NEVER = Long.MAX_VALUE;

  final int index;
  long nowPs;

  /** How much it has done, in events and their like. */
  long work;

  /** The way to the other shards, while they run too. */
  @Nullable Mailbox mailbox;

  private final Calendar calendar = new Calendar();

  Shard(int index) {
    this.index = index;
  }

  void add(CalendarEntry event) {
    if (event.timePs < nowPs) {
      throw new IllegalArgumentException("an event at " + event.timePs + " ps is in the past");
    }
    calendar.add(event);
  }

  void send(CalendarEntry event, Shard destination) {
    if (destination.equals(this) || mailbox == null) {
      destination.add(event);
    } else {
      mailbox.send(event, destination.index);
    }
  }

  long firstTimePs() {
    CalendarEntry first = calendar.first();
    return first == null ? NEVER : first.timePs;
  }

  /** How long it is until the next event, or the largest value if there is none. */
  long gapPs() {
    long firstPs = firstTimePs();
    return firstPs == NEVER ? NEVER : firstPs - nowPs;
  }

  /** Lets time pass in which no event is due. */
  void idle(long durationPs) {
    nowPs = Math.addExact(nowPs, durationPs);
  }

  /** Runs the next event, or returns false if there is none before the given time. */
  boolean step(long endPs) {
    CalendarEntry event = calendar.first();
    if (event == null || event.timePs >= endPs) {
      return false;
    }
    calendar.removeFirst();
    assert isNext(event) : "the calendar gave an entry out of order";
    nowPs = event.timePs;
    work++;
    event.fire();
    return true;
  }

  /** Empties the calendar, so that its events can be shared out anew. */
  List<CalendarEntry> removeAll() {
    List<CalendarEntry> events = new ArrayList<>();
    for (CalendarEntry event = calendar.first(); event != null; event = calendar.first()) {
      calendar.removeFirst();
      events.add(event);
    }
    return events;
  }

  private boolean isNext(CalendarEntry event) {
    CalendarEntry following = calendar.first();
    return event.timePs >= nowPs && (following == null || event.precedes(following));
  }
}
