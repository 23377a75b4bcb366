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
  /** The input of what a device sends itself. Each such packet has a turn of its own. */
  static final int LOCAL = 0;

  final LinkLayer outlet;
  final int number;
  final int capacity;
  int credits;

  /** Its transmitter is to be woken by the next credit. */
  boolean isStarved;

  boolean isWatched;

  /** It has had to discard so much that it takes no packets for a while. */
  boolean isStalled;

  /** The first packet of each input, by how long it has waited for its turn. */
  @Nullable DataPacket head;

  private @Nullable DataPacket lastTurn;

  private long lastLeftPs;
  private @Nullable LaneWatch watch;

  Lane(LinkLayer outlet, int number, int capacity) {
    this.outlet = outlet;
    this.number = number;
    this.capacity = capacity;
    credits = capacity;
  }

  /** From when its head can be sent, which is never for as long as credits are lacking. */
  long readyPs() {
    DataPacket frame = requireNonNull(head);
    isStarved = frame.blocks() > credits;
    return isStarved ? Long.MAX_VALUE : frame.arrivalPs;
  }

  long headSincePs() {
    return Math.max(lastLeftPs, requireNonNull(head).arrivalPs);
  }

  void add(DataPacket frame, int input) {
    frame.input = (short) input;
    frame.behind = null;
    for (DataPacket turn = input == LOCAL ? null : head; turn != null; turn = turn.nextTurn) {
      if (turn.input == input) {
        requireNonNullElse(turn.lastBehind, turn).behind = frame;
        turn.lastBehind = frame;
        return;
      }
    }
    frame.lastBehind = null;
    giveTurn(frame);
  }

  DataPacket removeHead(long nowPs) {
    DataPacket frame = requireNonNull(head);
    DataPacket behind = frame.behind;
    head = frame.nextTurn;
    lastLeftPs = nowPs;
    if (behind != null) {
      behind.lastBehind = frame.lastBehind;
      // Just after now, so that it follows a packet that has arrived at this very time.
      behind.arrivalPs = Math.max(behind.arrivalPs, nowPs + 1);
      giveTurn(behind);
    }
    return frame;
  }

  void keepWatch(long fromPs) {
    if (!isWatched && head != null) {
      watch = watch == null ? new LaneWatch(this) : watch;
      watch.start(fromPs);
    }
  }

  void forEachWaiting(Consumer<DataPacket> action) {
    for (DataPacket turn = head; turn != null; turn = turn.nextTurn) {
      for (DataPacket frame = turn; frame != null; frame = frame.behind) {
        action.accept(frame);
      }
    }
  }

  /** Depth 0 is the lane itself, 1 its head, and 2 on what the head leads to. */
  long warm(int depth) {
    DataPacket frame = head;
    if (frame == null || depth == 0) {
      return lastLeftPs;
    }
    if (depth == 1) {
      return frame.warm();
    }
    if (frame.feeder != null) {
      return frame.feeder.warmToFeed(depth - 2);
    }
    return (frame.behind == null ? 0 : frame.behind.warm())
        + (frame.nextTurn == null ? 0 : frame.nextTurn.warm());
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

  private void giveTurn(DataPacket frame) {
    if (head == null || !precedes(frame, requireNonNull(lastTurn))) {
      frame.nextTurn = null;
      if (head == null) {
        head = frame;
      } else {
        requireNonNull(lastTurn).nextTurn = frame;
      }
      lastTurn = frame;
    } else if (precedes(frame, head)) {
      frame.nextTurn = head;
      head = frame;
    } else {
      DataPacket before = head;
      while (!precedes(frame, requireNonNull(before.nextTurn))) {
        before = before.nextTurn;
      }
      frame.nextTurn = before.nextTurn;
      before.nextTurn = frame;
    }
  }

  private static boolean precedes(DataPacket frame, DataPacket other) {
    return frame.arrivalPs < other.arrivalPs
        || (frame.arrivalPs == other.arrivalPs && frame.input < other.input);
  }
}
