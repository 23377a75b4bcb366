package dev.weft.simulator.kernel;

import java.util.Objects;

/**
 * How a device, a port or a program schedules calendar entries. Its order stamps depend only on its
 * own history, so a run does not depend on the number of threads.
 *
 * <p>A scheduler belongs to a device group, which always runs on one thread. Time is cut into
 * windows of equal length. A device may reach another only by an entry due in a later window.
 */
public class Scheduler {
  private static final int COUNTER_BITS = 39;
  private static final int ID_BITS = 23;

  /** Software's entries follow all those of devices at one time. */
  private static final long SOFTWARE = 1L << (ID_BITS + COUNTER_BITS);

  private final DeviceGroups.Seat seat;
  private final int group;
  private long nextOrder;

  /** Entries due at one time run in the order in which their schedulers were made. */
  Scheduler(DeviceGroups groups, int group) {
    int id = groups.nextSchedulerId();
    Objects.checkIndex(id, 1 << ID_BITS);
    seat = groups.seatOf(group);
    this.group = group;
    nextOrder = (long) id << COUNTER_BITS;
  }

  /** Another scheduler in the same device. */
  protected Scheduler(Scheduler sibling) {
    this(sibling.seat.all, sibling.group);
  }

  public final int deviceGroup() {
    return group;
  }

  /** Whether the same thread runs this scheduler and the given device group for now. */
  public final boolean runsWith(int otherGroup) {
    return seat.all.shardOf(otherGroup).equals(shard());
  }

  public final long nowPs() {
    return shard().nowPs;
  }

  /** Schedules a task in this scheduler's own device. */
  public final void after(long delayPs, Runnable task) {
    at(timeAfter(delayPs), CalendarEntry.of(task));
  }

  /** Schedules an entry in this scheduler's own device. */
  public final void at(long timePs, CalendarEntry entry) {
    shard().add(stamp(entry, timePs, nextOrder++, group));
  }

  /** Schedules an entry in a device of the given group. */
  public final void send(int toGroup, long timePs, CalendarEntry entry) {
    shard().send(stamp(entry, timePs, nextOrder++, toGroup), seat.all);
  }

  /**
   * Schedules software, which runs while every shard stands still and so may touch anything. From a
   * device, the delay must reach into a later window.
   */
  public final void software(long delayPs, Runnable task) {
    software(timeAfter(delayPs), CalendarEntry.of(task));
  }

  public final void software(long timePs, CalendarEntry entry) {
    shard().send(stamp(entry, timePs, SOFTWARE | nextOrder++, seat.all.software()), seat.all);
  }

  /** Moves the clock within an entry that covers several instants. The entry must restore it. */
  public final void setNow(long timePs) {
    shard().nowPs = timePs;
  }

  /** Counts the present entry as this many more, when the number of threads is chosen. */
  public final void countWork(int entries) {
    shard().work += entries;
  }

  final Shard shard() {
    return seat.shard;
  }

  private long timeAfter(long delayPs) {
    if (delayPs >= Shard.NEVER - nowPs()) {
      throw new IllegalArgumentException("simulated time ends after 106 days");
    }
    return nowPs() + delayPs;
  }

  private static CalendarEntry stamp(CalendarEntry entry, long timePs, long order, int group) {
    entry.timePs = timePs;
    entry.order = order;
    entry.group = group;
    return entry;
  }
}
