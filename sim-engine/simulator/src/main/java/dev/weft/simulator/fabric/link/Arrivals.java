package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Packets in the order of their arrival times. Those of one tick come in an order that depends on
 * the number of threads, which must decide nothing.
 */
final class Arrivals {
  private @Nullable DataPacket first;

  boolean isEmpty() {
    return first == null;
  }

  void add(DataPacket packet, int input) {
    packet.input = (short) input;
    if (first == null || Lane.precedes(packet, first)) {
      packet.behind = first;
      first = packet;
      return;
    }
    DataPacket before = first;
    while (before.behind != null && !Lane.precedes(packet, before.behind)) {
      before = before.behind;
    }
    packet.behind = before.behind;
    before.behind = packet;
  }

  DataPacket removeFirst() {
    DataPacket packet = requireNonNull(first);
    first = packet.behind;
    return packet;
  }
}
