package dev.weft.simulator.kernel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A calendar and its clock. One thread runs it, and owns all of its devices. */
final class Shard extends Padded {
  static final long NEVER = Long.MAX_VALUE;

  final int index;
  long nowPs;

  /** The entries that it has run, plus what they added by {@link Scheduler#countWork}. */
  long work;

  /** The rings to the other shards, while a window is open. */
  @Nullable ShardMailbox mailbox;

  private final Calendar calendar = new Calendar();

  private final boolean runsAll;

  /** The shard that runs every group, and software too. */
  Shard() {
    index = 0;
    runsAll = true;
  }

  /** One of several. */
  Shard(int index) {
    this.index = index;
    runsAll = false;
  }

  void add(CalendarEntry entry) {
    if (entry.timePs < nowPs) {
      throw inThePast(entry);
    }
    calendar.add(entry);
  }

  /** Adds an entry to the shard of its own group. */
  void send(CalendarEntry entry, DeviceGroups groups) {
    if (runsAll) {
      add(entry);
    } else {
      send(entry, groups.shardOf(entry.group));
    }
  }

  long firstTimePs() {
    CalendarEntry first = calendar.first();
    return first == null ? NEVER : first.timePs;
  }

  /** How long it is until the next entry, or the largest value if there is none. */
  long gapPs() {
    long firstPs = firstTimePs();
    return firstPs == NEVER ? NEVER : firstPs - nowPs;
  }

  /** Lets time pass in which no entry is due. */
  void idle(long durationPs) {
    nowPs = Math.addExact(nowPs, durationPs);
  }

  /** Runs the next entry, or returns false if there is none before the given time. */
  boolean step(long endPs) {
    CalendarEntry entry = calendar.first();
    if (entry == null || entry.timePs >= endPs) {
      return false;
    }
    calendar.remove(entry);
    assert isNext(entry) : "the calendar gave an entry out of order";
    nowPs = entry.timePs;
    work++;
    entry.fire();
    return true;
  }

  /** Empties the calendar, so that its entries can be shared out anew. */
  List<CalendarEntry> removeAll() {
    List<CalendarEntry> entries = new ArrayList<>();
    for (CalendarEntry entry = calendar.first(); entry != null; entry = calendar.first()) {
      calendar.remove(entry);
      entries.add(entry);
    }
    return entries;
  }

  private void send(CalendarEntry entry, Shard destination) {
    if (destination.equals(this) || mailbox == null) {
      destination.add(entry);
    } else {
      mailbox.send(entry, destination.index);
    }
  }

  private static IllegalArgumentException inThePast(CalendarEntry entry) {
    return new IllegalArgumentException("an entry at " + entry.timePs + " ps is in the past");
  }

  private boolean isNext(CalendarEntry entry) {
    CalendarEntry following = calendar.first();
    return entry.timePs >= nowPs && (following == null || entry.precedes(following));
  }
}
