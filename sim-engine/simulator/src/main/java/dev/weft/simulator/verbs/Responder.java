package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The receiving half of a reliable connection. It takes packets in order, reports the first gap
 * that adaptive routing does not explain, and answers in order too: an acknowledgement waits behind
 * the responses to earlier reads.
 */
final class Responder implements PacketSupplier {

  /** What a transfer of no bytes reaches. No key is checked for it. */
  private static final Registration NOTHING =
      new Registration(MemoryRegion.blank(0), 0, RemoteAccess.FULL);

  private final ConnectedQueuePair queuePair;
  private final Adapter adapter;
  private final AddressVector av;
  private final int remoteQp;
  private final int readDepth;

  /** A copy of the address vector's, since reading that would be a cache miss for each packet. */
  private final int mtuBytes;

  /** Null until the first read, which most connections never get. */
  private @Nullable ReadResponses reads;

  /** Null until a request comes out of order. */
  private @Nullable ReorderWindow window;

  private long expected;

  /** Whether the last packet taken left its message unfinished, and whether that is a write. */
  private boolean isInMessage;

  private boolean isInWrite;

  private boolean isAckDue;

  private final OwedAcks owed = new OwedAcks();

  private byte syndrome;
  private boolean hasPacketWaiting;

  /** The request that is being taken was marked, and its sender has yet to be told. */
  private boolean isBecnDue;

  /** Where a write is going. */
  private ExtendedHeader.@Nullable Rdma target;

  /** The length so far of the write or the message that is arriving. */
  private long offset;

  private @Nullable Registration targetRegion;

  /** Copied from the region, since reading that would be a cache miss for each packet. */
  private boolean isTargetExternal;

  private int checkedAt;
  private @Nullable ByteArrayOutputStream message;

  Responder(ConnectedQueuePair queuePair, QpAttributes.Inbound connection) {
    readDepth = connection.readDepth();
    this.queuePair = queuePair;
    av = connection.route();
    mtuBytes = av.mtuBytes();
    remoteQp = connection.remoteQp();
    adapter = queuePair.adapter;
    expected = connection.firstReceived();
  }

  void receive(DataPacket request) {
    if (Syndrome.isFatal(syndrome)) {
      return;
    }
    if (request.psn == expected) {
      take(request);
      if (window != null) {
        takeHeld(window);
      }
    } else if (request.psn > expected) {
      if (!holds(request)) {
        reportGap();
      }
    } else if (request.opcode == Opcode.READ_REQUEST) {
      if (reads != null) {
        reads.dropFrom(request.psn);
      }
      startRead(request);
    } else if (request.wantsAck || request.isTrain()) {
      // The requester has gone back further than it needed to, so a gap will be reported afresh.
      syndrome = 0;
      isAckDue = true;
    }
    feed();
  }

  /** Takes a marked request, and returns whether its acknowledgement has told the sender. */
  boolean receiveMarked(DataPacket request) {
    isBecnDue = true;
    receive(request);
    boolean isTold = !isBecnDue;
    isBecnDue = false;
    return isTold;
  }

  @Override
  public void onLeft(boolean wasSent) {
    hasPacketWaiting = false;
    if (wasSent) {
      if (reads != null) {
        reads.noteSent();
      }
      feed();
    } else {
      abandon();
    }
  }

  @Override
  public long warmToSupply(int depth) {
    return depth == 0
        ? expected + offset + (targetRegion == null ? checkedAt : mtuBytes)
        : adapter.warmToSend(depth - 1);
  }

  private void abandon() {
    reads = null;
    isAckDue = false;
  }

  void close() {
    abandon();
    if (window != null) {
      window.close();
    }
  }

  private void take(DataPacket request) {
    syndrome = 0;
    if (canComeNext(request)) {
      execute(request);
    } else {
      refuse(Syndrome.INVALID_REQUEST);
    }
  }

  private boolean holds(DataPacket request) {
    if (window == null && !request.isAdaptive) {
      return false;
    }
    window = window == null ? new ReorderWindow(adapter, this::reportGap) : window;
    return window.hold(request, expected);
  }

  private void takeHeld(ReorderWindow held) {
    for (DataPacket next; syndrome == 0 && (next = held.take(expected)) != null; ) {
      take(next);
      adapter.link.release(next);
    }
    held.noteProgress(!held.isEmpty());
  }

  private void reportGap() {
    if (syndrome == 0) {
      refuse(Syndrome.SEQUENCE_ERROR);
      feed();
    }
  }

  /** Ends that disagree about a first PSN or the MTU would otherwise pass on a mangled message. */
  private boolean canComeNext(DataPacket request) {
    Opcode opcode = request.opcode;
    boolean isInOrder =
        isInMessage ? !opcode.begins() && opcode.isWrite() == isInWrite : opcode.begins();
    return isInOrder
        && (request.isTrain()
            || (opcode.ends()
                ? request.payloadBytes() <= mtuBytes
                : request.payloadBytes() == mtuBytes));
  }

  private void execute(DataPacket request) {
    switch (request.opcode) {
      case READ_REQUEST -> expected += startRead(request);
      case WRITE_FIRST, WRITE_ONLY ->
          startWrite(request, (ExtendedHeader.Rdma) requireNonNull(request.extension));
      case WRITE_MIDDLE, WRITE_LAST -> continueWrite(request);
      case WRITE_LAST_IMMEDIATE, WRITE_ONLY_IMMEDIATE -> endWriteWithImmediate(request);
      case SEND_ONLY, SEND_ONLY_IMMEDIATE, SEND_ONLY_INVALIDATE -> {
        if (hasBuffer()) {
          deliver(MemoryRegion.carriedBy(request), request);
        }
      }
      case SEND_FIRST -> {
        if (hasBuffer()) {
          startMessage(request);
        }
      }
      default -> continueMessage(request);
    }
  }

  /** Tells the far end to wait if there is none. */
  private boolean hasBuffer() {
    ReceiveQueue queue = queuePair.receives;
    if (queue != null && queue.isEmpty()) {
      refuse(Syndrome.notReady(queue.pauseCode));
      return false;
    }
    return true;
  }

  /** Returns how many PSNs the read takes, which is none if it is refused. */
  private long startRead(DataPacket request) {
    ExtendedHeader.Rdma rdma = (ExtendedHeader.Rdma) requireNonNull(request.extension);
    boolean isRepeat = request.psn < expected;
    // Later requests may have overtaken a repeat, and ended the transfer that its key was for.
    if (isRepeat && request.isAdaptive && rdma.length() > 0 && inDomain(rdma.key()) == null) {
      return 0;
    }
    reads = reads == null ? new ReadResponses(adapter, mtuBytes) : reads;
    ReadResponses taken = reads;
    if (!taken.makeRoom(readDepth)) {
      refuse(Syndrome.INVALID_REQUEST);
      return 0;
    }
    Registration region = accessed(rdma, false);
    if (region == null) {
      return 0;
    }
    long packets = av.packetsFor(rdma.length());
    taken.add(region, rdma, request.psn, packets, isRepeat);
    return packets;
  }

  private void startWrite(DataPacket request, ExtendedHeader.Rdma rdma) {
    target = rdma;
    offset = 0;
    targetRegion = null;
    continueWrite(request);
  }

  private void continueWrite(DataPacket request) {
    // Software may take the memory back in the middle.
    if (targetRegion == null || checkedAt != adapter.deregistrations) {
      targetRegion = accessed(requireNonNull(target), true);
      isTargetExternal = targetRegion != null && targetRegion.memory().isExternal();
      checkedAt = adapter.deregistrations;
    }
    if (targetRegion != null) {
      if (request.payload != null || isTargetExternal) {
        targetRegion
            .memory()
            .store(request, requireNonNull(target).address() - targetRegion.base() + offset);
      }
      accept(request);
      if (request.opcode.ends()) {
        // An idle connection should not keep its last buffer alive.
        target = null;
        targetRegion = null;
      }
    }
  }

  private void endWriteWithImmediate(DataPacket request) {
    if (!hasBuffer()) {
      return;
    }
    ((ExtendedHeader.Immediate) requireNonNull(request.extension))
        .rdma()
        .ifPresentOrElse(rdma -> startWrite(request, rdma), () -> continueWrite(request));
    if (syndrome == Syndrome.NONE && queuePair.receives != null) {
      queuePair.receives.deliver(ReceiveQueue.Arrival.of(MemoryRegion.blank(offset), request));
    }
  }

  private void startMessage(DataPacket request) {
    offset = 0;
    message = request.payload == null ? null : new ByteArrayOutputStream();
    continueMessage(request);
  }

  private void continueMessage(DataPacket request) {
    if (message != null) {
      message.writeBytes(requireNonNull(request.payload));
    }
    if (!request.opcode.ends()) {
      accept(request);
      return;
    }
    deliver(
        message == null
            ? MemoryRegion.blank(offset + request.payloadBytes())
            : MemoryRegion.of(message.toByteArray()),
        request);
    message = null;
  }

  private void deliver(MemoryRegion whole, DataPacket last) {
    if (last.extension instanceof ExtendedHeader.Invalidate invalidate) {
      if (inDomain(invalidate.key()) == null) {
        refuse(Syndrome.ACCESS_ERROR);
        return;
      }
      adapter.deregister(invalidate.key());
    }
    if (queuePair.receives == null) {
      adapter.tell(() -> queuePair.listener.onMessage(whole));
    } else if (!queuePair.receives.deliver(ReceiveQueue.Arrival.of(whole, last))) {
      refuse(Syndrome.INVALID_REQUEST);
      return;
    }
    accept(last);
  }

  private void accept(DataPacket request) {
    offset += request.payloadBytes();
    isInMessage = !request.opcode.ends();
    isInWrite = request.opcode.isWrite();
    expected += request.packets();
    if (request.isTrain()) {
      owed.note(request);
    }
    isAckDue |= request.wantsAck;
    queuePair.count(request);
  }

  private @Nullable Registration accessed(ExtendedHeader.Rdma rdma, boolean isWrite) {
    if (!queuePair.access.allows(isWrite)) {
      refuse(Syndrome.INVALID_REQUEST);
      return null;
    }
    if (rdma.length() == 0) {
      return NOTHING;
    }
    Registration region = inDomain(rdma.key());
    if (region != null
        && region.access().allows(isWrite)
        && region.holds(rdma.address(), rdma.length())) {
      return region;
    }
    refuse(Syndrome.ACCESS_ERROR);
    return null;
  }

  private @Nullable Registration inDomain(int key) {
    Registration region = adapter.registration(key);
    return region != null
            && region.access().protectionDomain() == queuePair.access.protectionDomain()
        ? region
        : null;
  }

  private void refuse(byte why) {
    syndrome = why;
    isAckDue = true;
  }

  private void feed() {
    boolean hasRead = reads != null && reads.size() > 0;
    if (hasPacketWaiting || (!hasRead && !isAckDue)) {
      return;
    }
    assert !queuePair.isDead : "a queue pair in the Error state sent a response";
    DataPacket packet = av.address(adapter.newPacket(queuePair.tag), remoteQp);
    if (!hasRead) {
      isAckDue = false;

      packet.carry(Opcode.ACKNOWLEDGE, null, 0).syndrome = syndrome;
      packet.overtakes = adapter.link.trainLength() > 1;
      owed.settleBy(packet);
      packet.psn = syndrome == 0 ? expected - 1 : expected;
      packet.congestion = isBecnDue ? DataPacket.BECN : 0;
      isBecnDue = false;
    } else {
      requireNonNull(reads).respond(packet);
    }
    packet.supplier = this;
    hasPacketWaiting = true;
    if (hasRead) {
      adapter.sendPaced(packet, queuePair);
      return;
    }
    adapter.send(packet);
    if (Syndrome.isFatal(syndrome)) {
      queuePair.shutDown(Syndrome.atResponder(syndrome));
    }
  }
}
