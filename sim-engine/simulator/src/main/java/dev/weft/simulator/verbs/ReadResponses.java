package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import java.util.ArrayDeque;
import java.util.Deque;

/** The RDMA reads that a {@link Responder} has taken, and has yet to answer in full. */
final class ReadResponses {
  private static final Opcode[] RESPONSES = {
    Opcode.READ_RESPONSE_MIDDLE,
    Opcode.READ_RESPONSE_FIRST,
    Opcode.READ_RESPONSE_LAST,
    Opcode.READ_RESPONSE_ONLY
  };

  private static final class Read {
    final MemoryRegion region;
    final long offset;
    final long length;
    final long first;
    final long end;
    final long readyPs;
    boolean isRepeat;
    long next;

    Read(Registration from, ExtendedHeader.Rdma request, long first, long packets, long readyPs) {
      region = from.memory();
      offset = request.address() - from.base();
      length = request.length();
      this.first = first;
      this.readyPs = readyPs;
      end = first + packets;
      next = first;
    }
  }

  private final Adapter adapter;
  private final int mtuBytes;
  private final Deque<Read> reads = new ArrayDeque<>(0);

  /** The earliest that the response to the next read may begin. */
  private long nextPs;

  /** Whether the packet that waits at the port is the last of a response. */
  private boolean hasEnded;

  ReadResponses(Adapter adapter, int mtuBytes) {
    this.adapter = adapter;
    this.mtuBytes = mtuBytes;
  }

  int size() {
    return reads.size();
  }

  void add(
      Registration from, ExtendedHeader.Rdma request, long psn, long packets, boolean isRepeat) {
    reads.add(
        new Read(from, request, psn, packets, adapter.link.nowPs() + adapter.costs.latencyPs()));
    reads.getLast().isRepeat = isRepeat;
  }

  /**
   * Returns whether there is room for another. A repeat gives way: the requester can ask for more
   * only once the first response has served it after all.
   */
  boolean makeRoom(int depth) {
    if (reads.size() >= depth && !reads.isEmpty() && reads.element().isRepeat) {
      reads.remove();
    }
    return reads.size() < depth;
  }

  /** The requester has gone back, and will ask for these again. */
  void dropFrom(long psn) {
    reads.removeIf(read -> read.end > psn);
  }

  /** Makes a packet the next of the oldest read's response. */
  void respond(DataPacket packet) {
    Read read = reads.element();
    assert read.next < read.end : "a read got more responses than it has PSNs";
    long done = (read.next - read.first) * mtuBytes;
    int count =
        read.region.isBlank()
            ? (int) Math.min(adapter.link.trainLength(), read.end - read.next)
            : 1;
    packet.psn = read.next;
    read.next += count;
    hasEnded = read.next == read.end;
    Opcode opcode = RESPONSES[(done == 0 ? 1 : 0) + (hasEnded ? 2 : 0)];
    read.region.load(
        packet,
        opcode,
        null,
        read.offset + done,
        (int) Math.min((long) count * mtuBytes, read.length - done));
    if (count > 1) {
      // The first and the last packet each have a header of their own.
      int lastHeader = opcode == Opcode.READ_RESPONSE_ONLY ? opcode.headerBytes() : 0;
      packet.makeTrain(
          count, packet.wireBytes() + (count - 1L) * DataPacket.BASE_BYTES + lastHeader);
    }
    packet.holdUntil(Math.max(read.readyPs, nextPs));
    if (hasEnded) {
      reads.remove();
    }
  }

  /** The responder's packet is on the wire. */
  void noteSent() {
    if (hasEnded && adapter.costs.readGapPs() > 0) {
      nextPs = adapter.link.freePs() + adapter.costs.readGapPs();
    }
    hasEnded = false;
  }
}
