package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.Opcode;

/**
 * What the messages of a {@link WorkRequest#burst} come to on the wire. Each of its trains takes an
 * even part of that, so that the sums are exact.
 *
 * @param payloadWords with each message's padding
 */
record Burst(long bytes, long packets, long payloadWords, long ackRequests) {
  static Burst of(long bytes, int messages, AddressVector av) {
    long longer = bytes % messages;
    long size = bytes / messages;
    return alike(messages - longer, size, av).plus(alike(longer, size + 1, av));
  }

  /** A burst has few trains, so it leaves no short one over. */
  static int nextTrain(long packetsLeft, int usualLength) {
    long trains = Math.max(1, Math.round((double) packetsLeft / usualLength));
    return (int) Math.min(DataPlane.LONGEST_TRAIN, (packetsLeft + trains - 1) / trains);
  }

  /** Makes a packet the train of those from one index up to another. */
  void load(DataPacket packet, Opcode opcode, long from, long to) {
    int count = (int) (to - from);
    packet.carry(opcode, null, (int) part(bytes, from, to));
    packet.makeTrain(
        count, Integer.BYTES * part(payloadWords, from, to) + (long) count * DataPacket.BASE_BYTES);
    packet.ackRequests = (char) part(ackRequests, from, to);
  }

  private static Burst alike(long messages, long size, AddressVector av) {
    long packets = av.packetsFor(size);
    return new Burst(
        messages * size,
        messages * packets,
        messages * ((size + Integer.BYTES - 1) / Integer.BYTES),
        messages * ((packets + SendQueue.PACKETS_PER_ACK - 1) / SendQueue.PACKETS_PER_ACK));
  }

  private Burst plus(Burst other) {
    return new Burst(
        bytes + other.bytes,
        packets + other.packets,
        payloadWords + other.payloadWords,
        ackRequests + other.ackRequests);
  }

  private long part(long total, long from, long to) {
    return total * to / packets - total * from / packets;
  }
}
