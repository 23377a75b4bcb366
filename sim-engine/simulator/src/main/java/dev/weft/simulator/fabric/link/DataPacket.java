package dev.weft.simulator.fabric.link;

import dev.weft.topology.Lids;
import org.jspecify.annotations.Nullable;

/**
 * A packet on a data lane: anything but an SMP. Its headers are fields, and it has payload bytes
 * only if someone will read them. It is pooled, and belongs to one device at a time.
 *
 * <p>In fast mode it may be a <i>train</i>: many packets of one queue pair that travel as one. A
 * train takes the time of them all on each wire, and counts as them all.
 */
public final class DataPacket {
  /** The local route and base transport headers, and both checksums. */
  public static final int BASE_BYTES = 8 + 12 + 4 + 2;

  /** In {@link #congestion}: a switch has found this packet in a congested queue. */
  public static final byte FECN = (byte) 0x80;

  /** In {@link #congestion}: a packet that went the other way had FECN set. */
  public static final byte BECN = 0x40;

  static final int RDMA_HEADER_BYTES = 16;
  static final int ACK_HEADER_BYTES = 4;
  static final int DATAGRAM_HEADER_BYTES = 8;

  /** Credits and arbitration weights count blocks of 64 bytes. */
  static final int BLOCK_SHIFT = 6;

  public char destinationLid;
  public char sourceLid;
  public char partitionKey;
  public byte serviceLevel;
  public Opcode opcode = Opcode.DATAGRAM;
  public int destinationQp;

  /** The PSN never wraps here, though a real wire carries only its low 24 bits. */
  public long psn;

  public boolean wantsAck;

  /** In an acknowledgement: 0, or why it is a negative one. */
  public byte syndrome;

  /** The byte of the base transport header that holds {@link #FECN} and {@link #BECN}. */
  public byte congestion;

  public @Nullable ExtendedHeader extension;
  public byte @Nullable [] payload;

  /** When its first byte left the port that it came from. */
  public long departurePs;

  /** Told when this leaves the device that now holds it. */
  public @Nullable PacketSupplier supplier;

  /** Made by a fault's duplication, which spares it from being doubled again. */
  public boolean isTwin;

  /**
   * A switch has routed it on an adaptive SL, so packets of its flow may have overtaken each other.
   */
  public boolean isAdaptive;

  /** The traffic step that sent it, or 0. This is for the figures, and not on the wire. */
  public int tag;

  /** It is too short to wait for a train, so it slips in between a train's packets. */
  public boolean overtakes;

  /** In a train: how many of its packets would have asked for an acknowledgement. */
  public char ackRequests;

  /** In the trains of a burst, and in its last acknowledgement: how many messages that has. */
  public char messages = 1;

  boolean isTrain;
  char packets = 1;
  short hops;
  int payloadBytes;
  int wireBytes;

  /** The port that it last arrived at, or is on its way to. */
  @Nullable ReceiveSide inlet;

  boolean isForSwitch;

  /** The sender's lane, whose credits it holds until it leaves the inlet's buffer. */
  @Nullable Lane creditor;

  byte creditorGroup;
  char credits;

  /** The {@link Wire#plug} of the cable that it was sent on. */
  char plug;

  /** The latency of that cable, which its credits take too. */
  int hopPs;

  long tailPs;

  /** When its device gets it. Once it is queued, when it began to wait for its turn. */
  long arrivalPs;

  /** While it is queued: the next from the same input, and the head of the next input. */
  @Nullable DataPacket behind;

  @Nullable DataPacket nextTurn;

  /** In the first packet of an input: its last packet, or null if there is no other. */
  @Nullable DataPacket lastBehind;

  short input;

  DataPacket() {}

  /** Sets the opcode, the extended header and the payload's size, and with them the length. */
  public DataPacket carry(Opcode operation, @Nullable ExtendedHeader header, int bytes) {
    opcode = operation;
    extension = header;
    payloadBytes = bytes;
    wireBytes = wireBytes(operation, header, bytes);
    return this;
  }

  /** Makes what it carries so many packets, which together have this length on the wire. */
  public void makeTrain(int count, long length) {
    assert count > 0 && count <= DataPlane.LONGEST_TRAIN : "a train of " + count + " packets";
    isTrain = true;
    packets = (char) count;
    wireBytes = (int) length;
  }

  public boolean isTrain() {
    return isTrain;
  }

  /** How many packets it stands for. */
  public int packets() {
    return packets;
  }

  private static int wireBytes(
      Opcode operation, @Nullable ExtendedHeader header, int payloadBytes) {
    boolean isGlobal =
        header instanceof ExtendedHeader.Datagram datagram && datagram.globalRoute().isPresent();
    int padded = (payloadBytes + 3) & ~3;
    return BASE_BYTES
        + (isGlobal ? ExtendedHeader.GlobalRoute.BYTES : 0)
        + operation.headerBytes()
        + padded;
  }

  public int wireBytes() {
    return wireBytes;
  }

  public int payloadBytes() {
    return payloadBytes;
  }

  public boolean isMulticast() {
    return destinationLid >= Lids.FIRST_MULTICAST && destinationLid != Lids.PERMISSIVE;
  }

  /** When its last byte is in the device that now holds it. */
  public long tailPs() {
    return tailPs;
  }

  public long arrivalPs() {
    return arrivalPs;
  }

  /** Keeps a new packet from leaving before its host has it ready. That time counts as no stall. */
  public void holdUntil(long timePs) {
    arrivalPs = Math.max(arrivalPs, timePs);
  }

  int blocks() {
    return (wireBytes + (1 << BLOCK_SHIFT) - 1) >> BLOCK_SHIFT;
  }

  /** Counters count whole words, which leaves out the last checksum. */
  int words() {
    return words(wireBytes, packets);
  }

  static int words(int bytes, int packets) {
    return (bytes - Short.BYTES * packets) >> 2;
  }

  DataPacket clear() {
    assert creditor == null : "a packet was recycled without returning its credits";
    inlet = null;
    payload = null;
    isTwin = false;
    isAdaptive = false;
    overtakes = false;
    isTrain = false;
    packets = 1;
    ackRequests = 0;
    messages = 1;
    tag = 0;
    hops = 0;
    psn = 0;
    wantsAck = false;
    syndrome = 0;
    congestion = 0;
    arrivalPs = 0;
    tailPs = 0;
    return this;
  }

  /** Takes the place of a packet that is on a link, credits and all. */
  DataPacket takeOver(DataPacket other) {
    isForSwitch = other.isForSwitch;
    creditor = other.creditor;
    creditorGroup = other.creditorGroup;
    credits = other.credits;
    plug = other.plug;
    hopPs = other.hopPs;
    other.creditor = null;
    return copyFrom(other);
  }

  DataPacket copyFrom(DataPacket other) {
    destinationLid = other.destinationLid;
    sourceLid = other.sourceLid;
    partitionKey = other.partitionKey;
    serviceLevel = other.serviceLevel;
    destinationQp = other.destinationQp;
    psn = other.psn;
    wantsAck = other.wantsAck;
    syndrome = other.syndrome;
    congestion = other.congestion;
    payload = other.payload;
    departurePs = other.departurePs;
    isTwin = other.isTwin;
    isAdaptive = other.isAdaptive;
    overtakes = other.overtakes;
    isTrain = other.isTrain;
    packets = other.packets;
    ackRequests = other.ackRequests;
    messages = other.messages;
    tag = other.tag;
    hops = other.hops;
    inlet = other.inlet;
    tailPs = other.tailPs;
    arrivalPs = other.arrivalPs;
    opcode = other.opcode;
    extension = other.extension;
    payloadBytes = other.payloadBytes;
    wireBytes = other.wireBytes;
    return this;
  }

  /** Reads each cache line that this may span. */
  long warm() {
    return tailPs + wireBytes + (nextTurn == null ? 0 : 1);
  }
}
