package dev.weft.simulator.kernel;

import java.util.Objects;

/**
 * Something that causes events, such as a device or a port. Its order stamps depend only on its own
 * history, so a run does not depend on how sources are shared among threads.
 *
 * <p>A source has a home: a group of devices that always stay on one thread. Time is cut into
 * windows of equal length, and a source may touch another device only by an event that is due in a
 * later one.
 */
public class Scheduler {
  private static final int COUNTER_BITS = 39;
  private static final int ID_BITS = 23;

  /** Software's events follow all those of devices at one time. */
  private static final long SOFTWARE = 1L << (ID_BITS + COUNTER_BITS);

  private final DeviceGroups homes;
  private final int home;
  private long nextOrder;

  /** Events due at one time run in the order in which their sources were made. */
  Scheduler(DeviceGroups homes, int home) {
    int id = homes.nextSourceId();
    Objects.checkIndex(id, 1 << ID_BITS);
    this.homes = homes;
    this.home = home;
    nextOrder = (long) id << COUNTER_BITS;
  }

  /** Another source in the same device. */
  protected Scheduler(Scheduler sibling) {
    this(sibling.homes, sibling.home);
  }

  public final int home() {
    return home;
  }

  /** Whether one thread runs this source's home and another for now. */
  public final boolean runsWith(int otherHome) {
    return homes.shardOf(otherHome).equals(shard());
  }

  public final long nowPs() {
    return shard().nowPs;
  }

  /** Schedules something in this source's own device. */
  public final void after(long delayPs, Runnable task) {
    at(timeAfter(delayPs), CalendarEntry.of(task));
  }

  /** Schedules an event in this source's own device. */
  public final void at(long timePs, CalendarEntry event) {
    shard().add(stamp(event, timePs, nextOrder++, home));
  }

  /** Hands an event over to a device with the given home. */
  public final void send(int toHome, long timePs, CalendarEntry event) {
    shard().send(stamp(event, timePs, nextOrder++, toHome), homes.shardOf(toHome));
  }

  /**
   * Schedules software, which runs while every shard stands still and so may touch anything. From a
   * device, the delay must reach into a later window.
   */
  public final void software(long delayPs, Runnable task) {
    software(timeAfter(delayPs), CalendarEntry.of(task));
  }

  public final void software(long timePs, CalendarEntry event) {
    int toHome = homes.software();
    shard().send(stamp(event, timePs, SOFTWARE | nextOrder++, toHome), homes.shardOf(toHome));
  }

  /**
   * Sets the clock for one part of an event that does many things at slightly different times. The
   * event must put it back before it ends.
   */
  public final void setNow(long timePs) {
    shard().nowPs = timePs;
  }

  /** Says that the present event has done the work of so many, which may be worth more threads. */
  public final void countWork(int events) {
    shard().work += events;
  }

  final Shard shard() {
    return homes.shardOf(home);
  }

  private long timeAfter(long delayPs) {
    if (delayPs >= Shard.NEVER - nowPs()) {
      throw new IllegalArgumentException("simulated time ends after 106 days");
    }
    return nowPs() + delayPs;
  }

  private static CalendarEntry stamp(CalendarEntry event, long timePs, long order, int home) {
    event.timePs = timePs;
    event.order = order;
    event.home = home;
    return event;
  }
}
