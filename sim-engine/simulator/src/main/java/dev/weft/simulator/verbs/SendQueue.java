package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import org.jspecify.annotations.Nullable;

/** The requests that a {@link Requester} has been given, and how they are cut into packets. */
abstract class SendQueue {
  static final int PACKETS_PER_ACK = 16;
  private static final int TRAINS_PER_ACK = 16;

  /** A copy of the queue pair's, since reading that would be a cache miss for each packet. */
  int tag;

  final Adapter adapter;

  final AddressVector av;

  private final int remoteQp;

  final long timeoutPs;

  @Nullable PostedRequest oldest;

  @Nullable PostedRequest sending;

  @Nullable PostedRequest newest;

  /** The next PSN to be acknowledged, to be sent, to be sent for the first time, to be assigned. */
  long unacknowledged;

  long cursor;

  long unsent;

  long unassigned;

  long ackWantedPs;

  /** The earliest that the host lets its next message begin. */
  private long nextMessagePs;

  long retransmissions;

  SendQueue(ConnectedQueuePair queuePair, QpAttributes connection) {
    tag = queuePair.tag;
    adapter = queuePair.adapter;
    av = connection.route();
    remoteQp = connection.remoteQp();
    timeoutPs = connection.retryPolicy().timeoutPs();
    unacknowledged = connection.firstSent();
    cursor = unacknowledged;
    unsent = unacknowledged;
    unassigned = unacknowledged;
  }

  /** Makes the packet at the cursor, which is in the given request. */
  DataPacket nextPacket(PostedRequest pending) {
    assert arePsnsInOrder(pending) : "the PSNs of a send queue are out of order";
    DataPacket packet = av.address(adapter.newPacket(tag), remoteQp);
    packet.psn = cursor;
    if (cursor == pending.first) {
      long beginPs = Math.max(Math.max(pending.readyPs, nextMessagePs), adapter.link.nowPs());
      nextMessagePs = beginPs + adapter.costs.intervalPs();
      packet.holdUntil(beginPs);
    }
    cursor = pending.isRead() ? askToRead(packet, pending) : cutPacket(packet, pending);
    retransmissions += Math.max(0, Math.min(packet.packets(), unsent - packet.psn));
    unsent = Math.max(unsent, cursor);
    if (cursor == pending.end) {
      sending = pending.next;
    }
    return packet;
  }

  /** A packet has gone on the wire. If it ends a message, the next must leave a gap. */
  void noteSent() {
    if ((sending == null || cursor == sending.first) && adapter.costs.messageGapPs() > 0) {
      nextMessagePs = Math.max(nextMessagePs, adapter.link.freePs() + adapter.costs.messageGapPs());
    }
  }

  long retransmissions() {
    return retransmissions;
  }

  private boolean arePsnsInOrder(PostedRequest next) {
    return unacknowledged <= cursor
        && cursor <= unsent
        && unsent <= unassigned
        && next.first <= cursor
        && cursor < next.end;
  }

  private long askToRead(DataPacket packet, PostedRequest pending) {
    WorkRequest wr = pending.wr;
    long offset = (cursor - pending.first) * av.mtuBytes();
    packet.carry(
        Opcode.READ_REQUEST,
        new ExtendedHeader.Rdma(
            wr.remoteAddress() + offset, wr.remoteKey(), wr.local().length() - offset),
        0);
    return pending.end;
  }

  private long cutPacket(DataPacket packet, PostedRequest pending) {
    long index = cursor - pending.first;
    pending.load(packet, index, av.mtuBytes(), adapter.link.trainLength());
    // On a crowded link the timer could run out before the next request for an acknowledgement.
    long nowPs = adapter.link.nowPs();
    boolean isAckDue =
        packet.isTrain()
            ? cursor < unsent
                || index / packet.packets() % TRAINS_PER_ACK == TRAINS_PER_ACK - 1
                || nowPs - ackWantedPs > timeoutPs / 32
            : index % PACKETS_PER_ACK == PACKETS_PER_ACK - 1 || nowPs - ackWantedPs > timeoutPs / 8;
    if (isAckDue || packet.opcode.ends()) {
      packet.wantsAck = true;
      ackWantedPs = nowPs;
    }
    return cursor + packet.packets();
  }

  @SuppressWarnings("ReferenceEquality")
  int readsUnderWay() {
    int reads = 0;
    for (PostedRequest pending = oldest;
        pending != null && pending != sending;
        pending = pending.next) {
      reads += pending.isRead() ? 1 : 0;
    }
    return reads;
  }
}
