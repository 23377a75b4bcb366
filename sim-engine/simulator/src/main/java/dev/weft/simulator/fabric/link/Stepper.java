package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.Padded;
import dev.weft.simulator.kernel.Scheduler;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Runs the data lanes of one home, a tick at a time. A tick is as long as a hop, so nothing that a
 * port sends during it can affect another port before it ends. All its work is therefore done at
 * its start, unsorted and with one event: first the credits, then the arrivals, and then each
 * transmitter works out by itself what it sends, and exactly when.
 *
 * <p>The order of that work depends on the number of threads, so it must not matter. Whatever would
 * touch more of a device than one port is put off to an ordinary event.
 *
 * <p>A large fabric does not fit in the cache. So before a batch is handled, its data is warmed:
 * read in tight loops, each one reference deeper than the last, whose misses overlap. A warming
 * method changes nothing, and returns any sum of what it read.
 */
final class Stepper extends Padded {
  static final long TICK_PS = DataPlane.HOP_PS;

  /**
   * How far ahead work can be booked: twice as long as the slowest link takes for the largest
   * packet.
   */
  static final int HORIZON = 256;

  final Scheduler source;
  boolean isInTick;

  final DataPlane plane;
  private final Scheduler post;
  private final @Nullable Tick[] ticks = new Tick[HORIZON];
  private final Deque<Tick> spareTicks = new ArrayDeque<>();
  private final @Nullable CrossShardBatch[] parcelsByHome;
  private final long[] parcelTicks;
  private @Nullable DataPacket spareFrame;

  /**
   * The events of {@code post} must come before those of {@code source}, and those before any
   * device's.
   */
  Stepper(DataPlane plane, Scheduler post, Scheduler source, int homes) {
    this.plane = plane;
    this.post = post;
    this.source = source;
    parcelsByHome = new CrossShardBatch[homes];
    parcelTicks = new long[homes];
  }

  static long tickOf(long timePs) {
    return timePs / TICK_PS;
  }

  void carry(DataPacket frame, int home) {
    if (home == source.home()) {
      book(frame);
    } else if (source.runsWith(home)) {
      Stepper other = plane.stepperOf(home);
      other.book(frame);
      // A spare in return, or traffic that flows one way would pile packets up there.
      recycle(other.takeFrame());
    } else {
      parcelFor(home).pack(frame);
      recycle(frame);
    }
  }

  /** Frees the buffer of a packet that will have left it by the given time. */
  void returnCredits(DataPacket frame, Lane creditor, long gonePs) {
    // They cross the link, and count from the next tick on.
    long tick = tickOf(gonePs + DataPlane.HOP_PS + TICK_PS - 1);
    int home = frame.creditorHome;
    creditsOf(home, tick).add(creditor, frame.blocks(), tick);
  }

  void wake(LinkLayer outlet, boolean isOfSwitch, long number) {
    Tick tick = tick(number);
    (isOfSwitch ? tick.switchOutlets : tick.endNodeOutlets).add(outlet);
  }

  void unpack(CrossShardBatch parcel) {
    for (int i = 0; i < parcel.frames.size(); i++) {
      book(takeFrame().takeOver(parcel.frames.get(i)));
    }
    Credits credits = parcel.credits;
    for (int i = 0; i < credits.size(); i++) {
      tick(credits.tick(i)).credits.add(credits.lane(i), credits.blocks(i), 0);
    }
    parcel.frames.clear();
    credits.clear();
    plane.parcels.release(source, parcel);
  }

  void begin() {
    isInTick = true;
  }

  void end(Tick tick) {
    isInTick = false;
    ticks[(int) tick.number & (HORIZON - 1)] = null;
    spareTicks.push(tick);
  }

  DataPacket takeFrame() {
    DataPacket frame = spareFrame;
    if (frame == null) {
      return new DataPacket();
    }
    spareFrame = frame.behind;

    return frame;
  }

  void recycle(DataPacket frame) {
    frame.behind = spareFrame;
    spareFrame = frame;
  }

  private Credits creditsOf(int home, long tick) {
    if (home == source.home()) {
      return tick(tick).credits;
    }
    return source.runsWith(home)
        ? plane.stepperOf(home).tick(tick).credits
        : parcelFor(home).credits;
  }

  private void book(DataPacket frame) {
    Tick tick = tick(tickOf(frame.arrivalPs));
    (frame.isForSwitch ? tick.atSwitches : tick.atEndNodes).add(frame);
  }

  private Tick tick(long number) {
    Tick tick = ticks[(int) number & (HORIZON - 1)];
    return tick != null ? tick : newTick(number);
  }

  private Tick newTick(long number) {
    assert number - tickOf(source.nowPs()) < HORIZON : "work is booked beyond the horizon";
    Tick tick = spareTicks.isEmpty() ? new Tick(this) : spareTicks.pop();
    tick.number = number;
    ticks[(int) number & (HORIZON - 1)] = tick;
    source.at(number * TICK_PS, tick);
    return tick;
  }

  /**
   * A parcel is sent empty and filled afterwards, since nobody opens it before this tick has ended.
   */
  private CrossShardBatch parcelFor(int home) {
    long next = tickOf(source.nowPs()) + 1;
    if (parcelTicks[home] != next) {
      CrossShardBatch parcel = plane.parcels.take(source);
      parcel.addressee = plane.stepperOf(home);
      post.send(home, next * TICK_PS, parcel);
      parcelsByHome[home] = parcel;
      parcelTicks[home] = next;
    }
    return requireNonNull(parcelsByHome[home]);
  }
}
