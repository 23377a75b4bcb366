package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.CalendarEntry;

/** What is due on the data lanes of one home during one tick, and the doing of it. */
final class Tick extends CalendarEntry {
  /** So many at a time are warmed and then handled, while they are still in the cache. */
  private static final int BATCH = 128;

  /** With fewer, there are no misses to overlap, and warming only adds work. */
  private static final int FEWEST_WARMED = 4;

  final Credits credits = new Credits();

  // Switches and end nodes are kept apart, so that each loop below takes one path through the code.
  final Bag<DataPacket> atSwitches = new Bag<>();
  final Bag<DataPacket> atEndNodes = new Bag<>();
  final Bag<LinkLayer> switchOutlets = new Bag<>();
  final Bag<LinkLayer> endNodeOutlets = new Bag<>();
  long number;

  private final Stepper stepper;
  private final Bag<LinkLayer> likelyOutlets = new Bag<>();

  /** Where warming reads end up, or the compiler would leave them out. */
  @SuppressWarnings("unused")
  private long sink;

  Tick(Stepper stepper) {
    this.stepper = stepper;
  }

  @Override
  protected void fire() {
    long startPs = number * Stepper.TICK_PS;
    stepper.begin();
    for (int from = 0; from < credits.size(); from += BATCH) {
      applyCredits(from, Math.min(credits.size(), from + BATCH), startPs);
    }
    for (int from = 0; from < atSwitches.size(); from += BATCH) {
      relay(from, Math.min(atSwitches.size(), from + BATCH));
    }
    for (int from = 0; from < atEndNodes.size(); from += BATCH) {
      deliver(from, Math.min(atEndNodes.size(), from + BATCH));
    }
    stepper.source.setNow(startPs);
    for (int from = 0; from < switchOutlets.size(); from += BATCH) {
      send(switchOutlets, from, Math.min(switchOutlets.size(), from + BATCH), 4);
    }
    for (int from = 0; from < endNodeOutlets.size(); from += BATCH) {
      send(endNodeOutlets, from, Math.min(endNodeOutlets.size(), from + BATCH), 7);
    }
    stepper.source.countWork(
        atSwitches.size() + atEndNodes.size() + switchOutlets.size() + endNodeOutlets.size());
    credits.clear();
    atSwitches.clear();
    atEndNodes.clear();
    switchOutlets.clear();
    endNodeOutlets.clear();
    stepper.end(this);
  }

  private void applyCredits(int from, int to, long startPs) {
    for (int i = from; i < to; i++) {
      credits.lane(i).credits += credits.blocks(i);
    }
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += credits.lane(i).isStarved ? credits.lane(i).outlet.warm() : 0;
    }
    sink = sum;
    for (int i = from; i < to; i++) {
      Lane lane = credits.lane(i);
      assert lane.credits <= lane.capacity : "a lane has more credits than its buffer has blocks";
      if (lane.isStarved) {
        lane.isStarved = false;
        lane.outlet.wakeBy(startPs);
      }
    }
  }

  private void relay(int from, int to) {
    if (to - from >= FEWEST_WARMED) {
      warm(atSwitches, from, to, 1);
      likelyOutlets.clear();
      for (int i = from; i < to; i++) {
        DataPacket frame = atSwitches.get(i);
        likelyOutlets.add(requireNonNull(frame.inlet).likelyOutlet(frame));
      }
      warmOutlets(likelyOutlets, 0, to - from, 3);
    }
    for (int i = from; i < to; i++) {
      DataPacket frame = atSwitches.get(i);
      requireNonNull(frame.inlet).arrive(frame);
    }
  }

  private void deliver(int from, int to) {
    if (to - from >= FEWEST_WARMED) {
      warm(atEndNodes, from, to, 5);
    }
    for (int i = from; i < to; i++) {
      DataPacket frame = atEndNodes.get(i);
      stepper.source.setNow(frame.arrivalPs);
      requireNonNull(frame.inlet).arrive(frame);
    }
  }

  private void warm(Bag<DataPacket> frames, int from, int to, int depths) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += frames.get(i).warm();
    }
    for (int depth = 0; depth < depths; depth++) {
      for (int i = from; i < to; i++) {
        DataPacket frame = frames.get(i);
        sum += requireNonNull(frame.inlet).warm(frame, depth);
      }
    }
    sink = sum;
  }

  private void send(Bag<LinkLayer> outlets, int from, int to, int depths) {
    if (to - from >= FEWEST_WARMED) {
      warmOutlets(outlets, from, to, depths);
    }
    for (int i = from; i < to; i++) {
      outlets.get(i).wake(number);
    }
  }

  private void warmOutlets(Bag<LinkLayer> outlets, int from, int to, int depths) {
    long sum = 0;
    for (int depth = 0; depth < depths; depth++) {
      for (int i = from; i < to; i++) {
        sum += outlets.get(i).warm(depth);
      }
    }
    sink = sum;
  }
}
