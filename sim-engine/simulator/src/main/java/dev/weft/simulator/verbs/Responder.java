package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The receiving half of a reliable connection. It takes packets only in order, reports the first
 * gap, and answers in order too: an acknowledgement waits behind the responses to earlier reads.
 */
final class Responder implements PacketSupplier {
  private static final Opcode[] RESPONSES = {
    Opcode.READ_RESPONSE_MIDDLE,
    Opcode.READ_RESPONSE_FIRST,
    Opcode.READ_RESPONSE_LAST,
    Opcode.READ_RESPONSE_ONLY
  };

  private static final class Read {
    final MemoryRegion region;
    final ExtendedHeader.Rdma request;
    final long first;
    final long end;
    long next;

    Read(MemoryRegion region, ExtendedHeader.Rdma request, long first, long packets) {
      this.region = region;
      this.request = request;
      this.first = first;
      end = first + packets;
      next = first;
    }
  }

  private final ConnectedQueuePair queuePair;
  private final Adapter adapter;
  private final AddressVector av;
  private final int remoteQp;

  /** Null until the first read, which most connections never get. */
  private @Nullable Deque<Read> reads;

  private long expected;
  private boolean isAckDue;
  private byte syndrome;
  private boolean hasPacketWaiting;

  /** Where a write is going. */
  private ExtendedHeader.@Nullable Rdma target;

  /** The place in the target, or the length so far of a message that is being sent. */
  private long offset;

  private @Nullable MemoryRegion targetRegion;
  private int checkedAt;
  private @Nullable ByteArrayOutputStream message;

  Responder(ConnectedQueuePair queuePair, QpAttributes connection) {
    this.queuePair = queuePair;
    av = connection.route();
    remoteQp = connection.remoteQp();
    adapter = queuePair.adapter;
    expected = connection.firstReceived();
  }

  void receive(DataPacket request) {
    if (request.psn == expected) {
      syndrome = 0;
      execute(request);
    } else if (request.psn > expected) {
      if (syndrome == 0) {
        refuse(ConnectedQueuePair.SEQUENCE_ERROR);
      }
    } else if (request.opcode == Opcode.READ_REQUEST) {
      if (reads != null) {
        reads.removeIf(read -> read.end > request.psn);
      }
      startRead(request);
    } else if (request.wantsAck) {
      // The requester has gone back further than it needed to, so a gap will be reported afresh.
      syndrome = 0;
      isAckDue = true;
    }
    feed();
  }

  @Override
  public void onLeft(boolean wasSent) {
    hasPacketWaiting = false;
    if (wasSent) {
      feed();
    } else {
      abandon();
    }
  }

  @Override
  public long warmToSupply(int depth) {
    return depth == 0 ? expected + offset : adapter.warmToSend(depth - 1);
  }

  void abandon() {
    reads = null;
    isAckDue = false;
  }

  private void execute(DataPacket request) {
    switch (request.opcode) {
      case READ_REQUEST -> expected += startRead(request);
      case WRITE_FIRST, WRITE_ONLY -> startWrite(request);
      case WRITE_MIDDLE, WRITE_LAST -> continueWrite(request);
      case SEND_ONLY -> {
        accept(request);
        deliver(MemoryRegion.carriedBy(request));
      }
      default -> continueMessage(request);
    }
  }

  /** Returns how many PSNs the read takes, which is none if it is refused. */
  private long startRead(DataPacket request) {
    ExtendedHeader.Rdma rdma = (ExtendedHeader.Rdma) requireNonNull(request.extension);
    MemoryRegion region = accessed(rdma);
    if (region == null) {
      return 0;
    }
    long packets = av.packetsFor(rdma.length());
    reads = reads == null ? new ArrayDeque<>(0) : reads;
    reads.add(new Read(region, rdma, request.psn, packets));
    return packets;
  }

  private void startWrite(DataPacket request) {
    target = (ExtendedHeader.Rdma) requireNonNull(request.extension);
    offset = target.address();
    targetRegion = null;
    continueWrite(request);
  }

  private void continueWrite(DataPacket request) {
    // Software may take the memory back in the middle.
    if (targetRegion == null || checkedAt != adapter.deregistrations) {
      targetRegion = accessed(requireNonNull(target));
      checkedAt = adapter.deregistrations;
    }
    if (targetRegion != null) {
      if (request.payload != null) {
        targetRegion.store(request, offset);
      }
      accept(request);
      if (request.opcode == Opcode.WRITE_LAST || request.opcode == Opcode.WRITE_ONLY) {
        // An idle connection should not keep its last buffer alive.
        target = null;
        targetRegion = null;
      }
    }
  }

  private void continueMessage(DataPacket request) {
    Opcode opcode = request.opcode;
    if (opcode == Opcode.SEND_FIRST) {
      offset = 0;
      message = request.payload == null ? null : new ByteArrayOutputStream();
    }
    if (message != null) {
      message.writeBytes(requireNonNull(request.payload));
    }
    accept(request);
    if (opcode == Opcode.SEND_LAST) {
      deliver(
          message == null ? MemoryRegion.blank(offset) : MemoryRegion.of(message.toByteArray()));
      message = null;
    }
  }

  private void deliver(MemoryRegion whole) {
    adapter.tell(() -> queuePair.listener.onMessage(whole));
  }

  private void accept(DataPacket request) {
    offset += request.payloadBytes();
    expected++;
    isAckDue |= request.wantsAck;
    queuePair.count(request);
  }

  private @Nullable MemoryRegion accessed(ExtendedHeader.Rdma rdma) {
    MemoryRegion region = adapter.memory(rdma.key());
    if (region != null && region.holds(rdma.address(), rdma.length())) {
      return region;
    }
    refuse(ConnectedQueuePair.ACCESS_ERROR);
    return null;
  }

  private void refuse(byte why) {
    syndrome = why;
    isAckDue = true;
  }

  private void feed() {
    Read read = reads == null ? null : reads.peek();
    if (hasPacketWaiting || (read == null && !isAckDue)) {
      return;
    }
    assert !queuePair.isDead : "a queue pair in the Error state sent a response";
    DataPacket packet = av.address(adapter.newPacket(queuePair.tag), remoteQp);
    if (read == null) {
      isAckDue = false;
      packet.carry(Opcode.ACKNOWLEDGE, null, 0).syndrome = syndrome;
      packet.psn = syndrome == 0 ? expected - 1 : expected;
    } else {
      respond(packet, read);
    }
    packet.supplier = this;
    hasPacketWaiting = true;
    adapter.send(packet);
  }

  private void respond(DataPacket packet, Read read) {
    assert read.next < read.end : "a read got more responses than it has PSNs";
    int mtu = av.mtuBytes();
    long done = (read.next - read.first) * mtu;
    packet.psn = read.next++;
    Opcode opcode = RESPONSES[(done == 0 ? 1 : 0) + (read.next == read.end ? 2 : 0)];
    read.region.load(
        packet,
        opcode,
        null,
        read.request.address() + done,
        (int) Math.min(mtu, read.request.length() - done));
    if (read.next == read.end) {
      requireNonNull(reads).remove();
    }
  }
}
