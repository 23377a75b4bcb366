package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.CalendarEntry;
import org.jspecify.annotations.Nullable;

/** The credits, arrivals and transmissions of one device group in one tick. */
final class Tick extends CalendarEntry {
  /** So many at a time are warmed and then handled, while they are still in the cache. */
  private static final int BATCH = 128;

  /** With fewer, there are no misses to overlap, and warming only adds work. */
  private static final int FEWEST_WARMED = 4;

  final CreditReturns credits = new CreditReturns();

  // Switches and end nodes are kept apart, so that each loop below takes one path through the code.
  final PaddedList<DataPacket> atSwitches = new PaddedList<>();
  final PaddedList<DataPacket> atEndNodes = new PaddedList<>();
  final PaddedList<LinkLayer> switchOutlets = new PaddedList<>();
  final PaddedList<LinkLayer> endNodeOutlets = new PaddedList<>();
  long number;
  @Nullable Tick laterInSlot;

  private final TickStepper stepper;
  private final PaddedList<LinkLayer> likelyOutlets = new PaddedList<>();

  /** Where warming reads end up, or the compiler would leave them out. */
  @SuppressWarnings("unused")
  private long sink;

  Tick(TickStepper stepper) {
    this.stepper = stepper;
  }

  @Override
  protected void fire() {
    long startPs = number * stepper.tickPs;
    stepper.begin();
    for (int from = 0; from < credits.size(); from += BATCH) {
      applyCredits(from, Math.min(credits.size(), from + BATCH), startPs);
    }
    for (int from = 0; from < atSwitches.size(); from += BATCH) {
      relay(from, Math.min(atSwitches.size(), from + BATCH));
    }
    stepper.letSwitchesChoose();
    for (int from = 0; from < atEndNodes.size(); from += BATCH) {
      deliver(from, Math.min(atEndNodes.size(), from + BATCH));
    }
    stepper.scheduler.setNow(startPs);
    stepper.letPacketsOvertake();
    for (int from = 0; from < switchOutlets.size(); from += BATCH) {
      send(switchOutlets, from, Math.min(switchOutlets.size(), from + BATCH), 4);
    }
    for (int from = 0; from < endNodeOutlets.size(); from += BATCH) {
      send(endNodeOutlets, from, Math.min(endNodeOutlets.size(), from + BATCH), 7);
    }
    stepper.scheduler.countWork(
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
        DataPacket packet = atSwitches.get(i);
        likelyOutlets.add(requireNonNull(packet.inlet).likelyOutlet(packet));
      }
      warmOutlets(likelyOutlets, 0, to - from, 3);
    }
    for (int i = from; i < to; i++) {
      DataPacket packet = atSwitches.get(i);
      requireNonNull(packet.inlet).arrive(packet);
    }
  }

  private void deliver(int from, int to) {
    if (to - from >= FEWEST_WARMED) {
      warm(atEndNodes, from, to, 5);
    }
    for (int i = from; i < to; i++) {
      DataPacket packet = atEndNodes.get(i);
      stepper.scheduler.setNow(packet.arrivalPs);
      requireNonNull(packet.inlet).arrive(packet);
    }
  }

  private void warm(PaddedList<DataPacket> packets, int from, int to, int depths) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += packets.get(i).warm();
    }
    for (int depth = 0; depth < depths; depth++) {
      for (int i = from; i < to; i++) {
        DataPacket packet = packets.get(i);
        sum += requireNonNull(packet.inlet).warm(packet, depth);
      }
    }
    sink = sum;
  }

  private void send(PaddedList<LinkLayer> outlets, int from, int to, int depths) {
    if (to - from >= FEWEST_WARMED) {
      warmOutlets(outlets, from, to, depths);
    }
    for (int i = from; i < to; i++) {
      outlets.get(i).wake(number);
    }
  }

  private void warmOutlets(PaddedList<LinkLayer> outlets, int from, int to, int depths) {
    long sum = 0;
    for (int depth = 0; depth < depths; depth++) {
      for (int i = from; i < to; i++) {
        sum += outlets.get(i).warm(depth);
      }
    }
    sink = sum;
  }
}
