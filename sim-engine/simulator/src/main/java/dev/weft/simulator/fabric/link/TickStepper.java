package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.kernel.Padded;
import dev.weft.simulator.kernel.Scheduler;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Runs the data lanes of one device group, a tick at a time. A tick is no longer than a hop, so
 * nothing that a port sends during it can affect another port before it ends. All its work is
 * therefore done at its start, unsorted and in one calendar entry: first the credits, then the
 * arrivals, and then each transmitter works out by itself what it sends, and exactly when.
 *
 * <p>The order of that work depends on the number of threads, so it must not matter. Whatever would
 * touch more of a device than one port is put off to a calendar entry of its own.
 *
 * <p>A large fabric does not fit in the cache. So before a batch is handled, its data is warmed:
 * read in tight loops, each one reference deeper than the last, whose misses overlap. A warming
 * method changes nothing, and returns any sum of what it read.
 */
final class TickStepper extends Padded {
  /**
   * Every tick is this times a power of two, which keeps a variable divisor out of the hot path.
   */
  static final long SHORTEST_TICK_PS = DataPlane.WINDOW_PS / 8;

  /**
   * A power of two. Ticks that are so far apart share a slot, which only long trains bring about.
   */
  private static final int SLOTS = 1 << 13;

  final long tickPs;

  private final int tickShift;

  final Scheduler scheduler;
  boolean isInTick;

  final DataPlane plane;
  private final Scheduler post;
  private final @Nullable Tick[] ticks = new Tick[SLOTS];
  private final Deque<Tick> spareTicks = new ArrayDeque<>();
  private final @Nullable CrossShardBatch[] batchesByGroup;
  private final long[] batchTicks;
  private final PaddedList<PortChooser> choosers = new PaddedList<>();
  private final PaddedList<Overtakers> overtakers = new PaddedList<>();
  private @Nullable DataPacket sparePacket;

  /** {@code post} must be made before {@code scheduler}, and both before any device. */
  TickStepper(DataPlane plane, Scheduler post, Scheduler scheduler, Engine engine) {
    int groups = engine.deviceGroups();
    tickPs = engine.windowPs();
    tickShift = Long.numberOfTrailingZeros(tickPs / SHORTEST_TICK_PS);

    this.plane = plane;
    this.post = post;
    this.scheduler = scheduler;
    batchesByGroup = new CrossShardBatch[groups];
    batchTicks = new long[groups];
  }

  long tickOf(long timePs) {
    return (timePs / SHORTEST_TICK_PS) >> tickShift;
  }

  void carry(DataPacket packet, int group) {
    if (group == scheduler.deviceGroup()) {
      book(packet);
    } else if (scheduler.runsWith(group)) {
      TickStepper other = plane.stepperOf(group);
      other.book(packet);
      // Take a spare packet back, or one-way traffic would pile them up in the other group.
      recycle(other.takePacket());
    } else {
      batchFor(group).pack(packet);
      recycle(packet);
    }
  }

  /** Frees the buffer of a packet that will have left it by the given time. */
  void returnCredits(DataPacket packet, Lane creditor, long gonePs) {
    // They cross the link, and count from the next tick on.
    long tick = tickOf(gonePs + packet.hopPs + tickPs - 1);
    int group = packet.creditorGroup;
    creditsOf(group, tick).add(creditor, packet.credits, tick);
  }

  void wake(LinkLayer outlet, boolean isOfSwitch, long number) {
    Tick tick = tick(number);
    (isOfSwitch ? tick.switchOutlets : tick.endNodeOutlets).add(outlet);
  }

  void unpack(CrossShardBatch batch) {
    for (int i = 0; i < batch.packets.size(); i++) {
      book(takePacket().takeOver(batch.packets.get(i)));
    }
    CreditReturns credits = batch.credits;
    for (int i = 0; i < credits.size(); i++) {
      tick(credits.tick(i)).credits.add(credits.lane(i), credits.blocks(i), 0);
    }
    batch.packets.clear();
    credits.clear();
    plane.batches.release(scheduler, batch);
  }

  /** Has a switch choose outputs once all of this tick's packets have reached it. */
  void chooseLater(PortChooser chooser) {
    choosers.add(chooser);
  }

  void letSwitchesChoose() {
    for (int i = 0; i < choosers.size(); i++) {
      choosers.get(i).chooseForAll();
    }
    choosers.clear();
  }

  /** Has a port send what overtakes its trains once all of this tick's packets have reached it. */
  void overtakeLater(Overtakers ofPort) {
    overtakers.add(ofPort);
  }

  void letPacketsOvertake() {
    for (int i = 0; i < overtakers.size(); i++) {
      overtakers.get(i).sendAll();
    }
    overtakers.clear();
  }

  void begin() {
    isInTick = true;
  }

  void end(Tick tick) {
    isInTick = false;
    ticks[(int) tick.number & (SLOTS - 1)] = tick.laterInSlot;
    spareTicks.push(tick);
  }

  DataPacket takePacket() {
    DataPacket packet = sparePacket;
    if (packet == null) {
      return new DataPacket();
    }
    sparePacket = packet.behind;

    return packet;
  }

  void recycle(DataPacket packet) {
    packet.behind = sparePacket;
    sparePacket = packet;
  }

  private CreditReturns creditsOf(int group, long tick) {
    if (group == scheduler.deviceGroup()) {
      return tick(tick).credits;
    }
    return scheduler.runsWith(group)
        ? plane.stepperOf(group).tick(tick).credits
        : batchFor(group).credits;
  }

  private void book(DataPacket packet) {
    Tick tick = tick(tickOf(packet.arrivalPs));
    (packet.isForSwitch ? tick.atSwitches : tick.atEndNodes).add(packet);
  }

  private Tick tick(long number) {
    Tick tick = ticks[(int) number & (SLOTS - 1)];
    return tick != null && tick.number == number ? tick : laterTick(number);
  }

  private Tick laterTick(long number) {
    int slot = (int) number & (SLOTS - 1);
    Tick before = null;
    Tick after = ticks[slot];
    while (after != null && after.number < number) {
      before = after;
      after = after.laterInSlot;
    }
    if (after != null && after.number == number) {
      return after;
    }
    Tick tick = newTick(number);
    tick.laterInSlot = after;
    if (before == null) {
      ticks[slot] = tick;
    } else {
      before.laterInSlot = tick;
    }
    return tick;
  }

  private Tick newTick(long number) {

    Tick tick = spareTicks.isEmpty() ? new Tick(this) : spareTicks.pop();
    tick.number = number;

    scheduler.at(number * tickPs, tick);
    return tick;
  }

  /** A batch is sent empty and filled afterwards, since it is not read until the next tick. */
  private CrossShardBatch batchFor(int group) {
    long next = tickOf(scheduler.nowPs()) + 1;
    if (batchTicks[group] != next) {
      CrossShardBatch batch = plane.batches.take(scheduler);
      batch.addressee = plane.stepperOf(group);
      post.send(group, next * tickPs, batch);
      batchesByGroup[group] = batch;
      batchTicks[group] = next;
    }
    return requireNonNull(batchesByGroup[group]);
  }
}
