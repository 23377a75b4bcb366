package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One virtual lane of a transmitter: the credits that it has, and the packets that wait for it. The
 * inputs take turns, a packet each. A lane lasts until its link drops, so a late credit harms
 * nothing.
 */
final class Lane {
  /** The input number of a device's own packets. Each of them has a turn of its own. */
  static final int LOCAL = 0;

  /** A packet of the largest MTU. */
  static final int PACKET_BLOCKS = 66;

  /**
   * So many long trains fill a buffer. With fewer, links would idle where packets keep them busy.
   * With more, back-pressure would take too long to build up and to ebb.
   */
  private static final int TRAINS_PER_BUFFER = 4;

  final LinkLayer outlet;
  final int number;
  final int capacity;
  int credits;

  /** The size of the packets that wait. */
  int waitingBlocks;

  /** In fast mode: the time that it has lately needed for each packet, waits included. */
  long packetPs;

  /** Its transmitter is to be woken by the next credit. */
  boolean isStarved;

  boolean hasStallTimer;

  /** It has had to discard so much that it takes no packets for a while. */
  boolean isStalled;

  /** The first packet of each input, by how long it has waited for its turn. */
  @Nullable DataPacket head;

  private @Nullable DataPacket lastTurn;

  private long lastLeftPs;

  /** When the packets of its trains would have left it with credits again. */
  private long pacedUntilPs;

  private @Nullable StallTimer stallTimer;

  Lane(LinkLayer outlet, int number, int capacity) {
    this.outlet = outlet;
    this.number = number;
    this.capacity = capacity;
    credits = capacity;
  }

  /** The credits that a packet needs here. */
  int blocksOf(DataPacket packet) {
    return packet.isTrain ? blocksOfTrain(packet) : packet.blocks();
  }

  /**
   * A burst is as many times slower as it has messages, so its buffers are as many times larger. A
   * train takes all its credits before its first packet and returns them after its last, which
   * wastes some of the buffer, so it is charged less.
   */
  private int blocksOfTrain(DataPacket train) {
    long blocks = Math.max(1, train.blocks() / train.messages);
    long wasted = Math.max(0, blocks - PACKET_BLOCKS) * 3 / 2;
    return (int)
        Math.min(
            blocks * capacity / (capacity + wasted),
            Math.max(PACKET_BLOCKS, capacity / TRAINS_PER_BUFFER));
  }

  /** A train that has been first in the lane since some time is being sent. */
  void noteTrain(DataPacket train, long firstSincePs, long startPs, long endPs) {
    Overtakers.notePace(this, train, endPs - firstSincePs);
    pace(train, startPs, endPs);
    // Its latency is that of its last packet, which would have met buffers of their true size.
    if (train.inlet == null) {
      train.departurePs = endPs - outlet.wirePs(train.wireBytes / train.packets);
    } else {
      double excess = 1 - (double) blocksOf(train) / train.blocks();
      train.departurePs += Math.round(excess * (double) (endPs - train.tailPs));
    }
  }

  /**
   * Packets fill the buffer only once in each round trip of their credits, which limits a long
   * cable or a small buffer. A train is charged too little to feel that, so the next one waits.
   */
  private void pace(DataPacket train, long startPs, long endPs) {
    long roundTripPs =
        2L * outlet.hopPs + (endPs - startPs) / train.packets + outlet.stepper.tickPs / 2;
    int packetBlocks = (train.blocks() + train.packets - 1) / train.packets;
    int packetsPerBuffer = Math.max(1, capacity / packetBlocks);
    long paidPs = startPs + train.packets * roundTripPs / packetsPerBuffer;
    pacedUntilPs = paidPs > endPs ? paidPs : 0;
  }

  /** When its first packet can be sent, or the largest value while it lacks credits. */
  long readyPs() {
    DataPacket packet = requireNonNull(head);
    isStarved = blocksOf(packet) > credits;
    return isStarved ? Long.MAX_VALUE : Math.max(packet.arrivalPs, pacedUntilPs);
  }

  long headSincePs() {
    return Math.max(lastLeftPs, requireNonNull(head).arrivalPs);
  }

  void add(DataPacket packet, int input) {
    waitingBlocks += blocksOf(packet);
    packet.input = (short) input;
    packet.behind = null;
    for (DataPacket turn = input == LOCAL ? null : head; turn != null; turn = turn.nextTurn) {
      if (turn.input == input) {
        requireNonNullElse(turn.lastBehind, turn).behind = packet;
        turn.lastBehind = packet;
        return;
      }
    }
    packet.lastBehind = null;
    giveTurn(packet);
  }

  DataPacket removeHead(long nowPs) {
    DataPacket packet = requireNonNull(head);
    DataPacket behind = packet.behind;
    waitingBlocks -= blocksOf(packet);
    head = packet.nextTurn;
    lastLeftPs = nowPs;
    if (behind != null) {
      behind.lastBehind = packet.lastBehind;
      // Just after now, so that it follows a packet that has arrived at this very time.
      behind.arrivalPs = Math.max(behind.arrivalPs, nowPs + 1);
      giveTurn(behind);
    }
    return packet;
  }

  void startStallTimer(long fromPs) {
    if (!hasStallTimer && head != null) {
      stallTimer = stallTimer == null ? new StallTimer(this) : stallTimer;
      stallTimer.start(fromPs);
    }
  }

  boolean isStuck() {
    return stallTimer != null && stallTimer.isStuck();
  }

  void forEachWaiting(Consumer<DataPacket> action) {
    for (DataPacket turn = head; turn != null; turn = turn.nextTurn) {
      for (DataPacket packet = turn; packet != null; packet = packet.behind) {
        action.accept(packet);
      }
    }
  }

  /** Depth 0 is the lane itself, 1 its head, and 2 on what the head leads to. */
  long warm(int depth) {
    DataPacket packet = head;
    if (packet == null || depth == 0) {
      return lastLeftPs;
    }
    if (depth == 1) {
      return packet.warm();
    }
    if (packet.supplier != null) {
      return packet.supplier.warmToSupply(depth - 2);
    }
    return (packet.behind == null ? 0 : packet.behind.warm())
        + (packet.nextTurn == null ? 0 : packet.nextTurn.warm());
  }

  /** Checks only the ends of the queue, which can be long. */
  boolean isSound(boolean shouldHavePackets) {
    if (head == null) {
      return !shouldHavePackets;
    }
    return shouldHavePackets
        && requireNonNull(lastTurn).nextTurn == null
        && (head.nextTurn == null || !precedes(head.nextTurn, head));
  }

  private void giveTurn(DataPacket packet) {
    if (head == null || !precedes(packet, requireNonNull(lastTurn))) {
      packet.nextTurn = null;
      if (head == null) {
        head = packet;
      } else {
        requireNonNull(lastTurn).nextTurn = packet;
      }
      lastTurn = packet;
    } else if (precedes(packet, head)) {
      packet.nextTurn = head;
      head = packet;
    } else {
      DataPacket before = head;
      while (!precedes(packet, requireNonNull(before.nextTurn))) {
        before = before.nextTurn;
      }
      packet.nextTurn = before.nextTurn;
      before.nextTurn = packet;
    }
  }

  static boolean precedes(DataPacket packet, DataPacket other) {
    return packet.arrivalPs < other.arrivalPs
        || (packet.arrivalPs == other.arrivalPs && packet.input < other.input);
  }
}
