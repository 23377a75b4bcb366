package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a reliable connection. It cuts requests into packets, and goes back to the
 * first that is unacknowledged when the far end reports a gap or stays silent.
 */
final class Requester implements PacketSupplier {
  private static final int PACKETS_PER_ACK = 16;

  /** A copy of the queue pair's, since reading that would be a cache miss for each packet. */
  int tag;

  private final ConnectedQueuePair queuePair;
  private final Adapter adapter;
  private final QpAttributes.RetryPolicy retryPolicy;
  private final int readDepth;
  private final AddressVector av;
  private final int remoteQp;
  private final long timeoutPs;

  private @Nullable PostedRequest oldest;
  private @Nullable PostedRequest sending;
  private @Nullable PostedRequest newest;

  /** The next PSN to be acknowledged, to be sent, to be sent for the first time, to be assigned. */
  private long unacknowledged;

  private long cursor;
  private long unsent;
  private long unassigned;

  private boolean hasPacketWaiting;
  private boolean isPaused;
  private long deadlinePs;
  private long progressPs;
  private long ackWantedPs;
  private int retries;

  /** How often in a row the far end has had no buffer, and whether it is being waited for. */
  private int notReadyCount;

  private boolean awaitsReceiver;
  private long retransmissions;
  private long fatalStallPs;

  /** This is not moved when the deadline is, since that would cost time for each packet. */
  private AdapterTimers.@Nullable Alarm alarm;

  Requester(ConnectedQueuePair queuePair, QpAttributes connection) {
    this.queuePair = queuePair;
    tag = queuePair.tag;
    retryPolicy = connection.retryPolicy();
    readDepth = connection.readDepth();
    adapter = queuePair.adapter;
    av = connection.route();
    remoteQp = connection.remoteQp();
    timeoutPs = connection.retryPolicy().timeoutPs();
    unacknowledged = connection.firstSent();
    cursor = unacknowledged;
    unsent = unacknowledged;
    unassigned = unacknowledged;
  }

  long retransmissions() {
    return retransmissions;
  }

  long stalledPs() {
    return oldest != null && retries > 0 ? adapter.link.nowPs() - progressPs : fatalStallPs;
  }

  void post(WorkRequest wr, Consumer<WorkRequest.Completion> then) {
    PostedRequest pending =
        new PostedRequest(wr, then, unassigned, av.packetsFor(wr.local().length()));
    unassigned = pending.end;
    if (oldest == null) {
      oldest = pending;
      progressPs = adapter.link.nowPs();
      ackWantedPs = progressPs;
      restartTimer();
    } else {
      requireNonNull(newest).next = pending;
    }
    newest = pending;
    sending = sending == null ? pending : sending;
    feed();
  }

  @Override
  public void onLeft(boolean wasSent) {
    hasPacketWaiting = false;
    // A port that drops one packet would drop the rest as fast as they were made.
    isPaused |= !wasSent;
    if (sending == null && wasSent) {
      queuePair.noteAllSent();
    }
    feed();
  }

  @Override
  public long warmToSupply(int depth) {
    return switch (depth) {
      case 0 -> tag + cursor + retransmissions + (sending == null ? 0 : 1);
      case 1 -> (sending == null ? 0 : sending.warm()) + av.mtuBytes() + adapter.warmToSend(0);
      default -> adapter.warmToSend(depth - 1);
    };
  }

  void receive(DataPacket response) {
    long psn = response.psn;
    if (psn < unacknowledged || psn >= unsent) {
      return;
    }
    boolean isAck = response.opcode == Opcode.ACKNOWLEDGE;
    long implied = isAck && response.syndrome == Syndrome.NONE ? psn + 1 : psn;
    long earlierProgressPs = progressPs;
    acknowledgeUpTo(implied);
    if (Syndrome.isFatal(response.syndrome) && unacknowledged == implied) {
      queuePair.shutDown(Syndrome.atRequester(response.syndrome));
    } else if (Syndrome.isNotReady(response.syndrome)) {
      awaitReceiver(Syndrome.pausePs(response.syndrome));
    } else if (response.syndrome == Syndrome.SEQUENCE_ERROR) {
      // What it acknowledges arrived before the gap, so that is no progress now.
      progressPs = earlierProgressPs;
      goBack();
    } else if (unacknowledged < implied) {
      // Part of a read's response was lost. All that follows it says the same, so ask only once.
      if (retries == 0) {
        goBack();
      }
    } else if (!isAck) {
      takeReadResponse(response);
    }
    feed();
  }

  private void takeReadResponse(DataPacket response) {
    if (oldest == null || !oldest.isRead()) {
      return;
    }
    long offset = (response.psn - oldest.first) * av.mtuBytes();
    if (response.payloadBytes() != Math.min(av.mtuBytes(), oldest.length - offset)) {
      queuePair.shutDown(WorkRequest.Status.BAD_RESPONSE);
      return;
    }
    oldest.wr.local().store(response, offset);
    queuePair.count(response);
    advanceTo(response.psn + 1);
  }

  private void checkTimer() {
    alarm = null;
    if (oldest == null) {
      return;
    }
    if (adapter.link.nowPs() < deadlinePs) {
      setAlarm();
      return;
    }
    if (awaitsReceiver) {
      rewind();
    } else {
      goBack();
    }
    feed();
  }

  private void awaitReceiver(long pausePs) {
    int most = retryPolicy.notReadyRetries();
    if (awaitsReceiver) {
      return;
    }
    if (notReadyCount++ == most && most != QpAttributes.RetryPolicy.FOR_EVER) {
      queuePair.shutDown(WorkRequest.Status.RECEIVER_NOT_READY);
      return;
    }
    awaitsReceiver = true;
    isPaused = true;
    retries = 0;
    deadlinePs = adapter.link.nowPs() + pausePs;
    if (alarm != null) {
      adapter.alarms.cancel(alarm);
      alarm = null;
    }
    setAlarm();
  }

  /** The oldest request ends for the given reason, and the others are flushed. */
  void abandon(WorkRequest.Status why) {
    fatalStallPs =
        why == WorkRequest.Status.RETRIES_EXCEEDED
            ? adapter.link.nowPs() - progressPs
            : stalledPs();
    boolean isOwnFault =
        why != WorkRequest.Status.ACCESS_VIOLATED && why != WorkRequest.Status.INVALID_REQUEST;
    for (WorkRequest.Status status = isOwnFault ? why : WorkRequest.Status.FLUSHED;
        oldest != null;
        oldest = oldest.next) {
      queuePair.complete(oldest.then, status);
      status = WorkRequest.Status.FLUSHED;
    }
    sending = null;
    if (alarm != null) {
      adapter.alarms.cancel(alarm);
    }
  }

  private void feed() {
    PostedRequest pending = sending;
    if (hasPacketWaiting
        || isPaused
        || pending == null
        || (pending.isRead() && readsUnderWay() >= readDepth)) {
      return;
    }
    assert !queuePair.isDead : "a queue pair in the Error state sent a request";
    assert arePsnsInOrder(pending) : "the PSNs of a send queue are out of order";
    DataPacket packet = av.address(adapter.newPacket(tag), remoteQp);
    packet.psn = cursor;
    packet.supplier = this;
    retransmissions += cursor < unsent ? 1 : 0;
    cursor = pending.isRead() ? askToRead(packet, pending) : cutPacket(packet, pending);
    unsent = Math.max(unsent, cursor);
    if (cursor == pending.end) {
      sending = pending.next;
    }
    hasPacketWaiting = true;
    adapter.send(packet);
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
    boolean isLast = cursor + 1 == pending.end;
    pending.load(packet, index, av.mtuBytes());
    // On a crowded link the timer could run out before the next request for an acknowledgement.
    long nowPs = adapter.link.nowPs();
    if (isLast
        || index % PACKETS_PER_ACK == PACKETS_PER_ACK - 1
        || nowPs - ackWantedPs > timeoutPs / 8) {
      packet.wantsAck = true;
      ackWantedPs = nowPs;
    }
    return cursor + 1;
  }

  @SuppressWarnings("ReferenceEquality")
  private int readsUnderWay() {
    int reads = 0;
    for (PostedRequest pending = oldest;
        pending != null && pending != sending;
        pending = pending.next) {
      reads += pending.isRead() ? 1 : 0;
    }
    return reads;
  }

  /** Only its own response acknowledges a read, so this stops short at one. */
  private void acknowledgeUpTo(long end) {
    while (unacknowledged < end && oldest != null && !oldest.isRead()) {
      advanceTo(Math.min(end, oldest.end));
    }
  }

  private void advanceTo(long psn) {
    PostedRequest pending = requireNonNull(oldest);
    assert psn > unacknowledged && psn <= unsent : "an ACK is for no outstanding PSN";
    unacknowledged = psn;
    if (psn == pending.end) {
      oldest = pending.next;
      // An idle connection should not keep its last message alive.
      newest = oldest == null ? null : newest;
      queuePair.complete(pending.then, WorkRequest.Status.SUCCESS);
    }
    if (cursor <= psn) {
      cursor = psn;
      sending = oldest;
    }
    long nowPs = adapter.link.nowPs();
    if (retries > 0) {
      long gapPs = nowPs - progressPs;
      adapter.tell(() -> queuePair.listener.onResume(gapPs));
    }
    if (awaitsReceiver) {
      awaitsReceiver = false;
      isPaused = false;
    }
    notReadyCount = 0;
    retries = 0;
    progressPs = nowPs;
    deadlinePs = nowPs + timeoutPs;
  }

  private void goBack() {
    if (retries == retryPolicy.retries()) {
      queuePair.shutDown(WorkRequest.Status.RETRIES_EXCEEDED);
      return;
    }
    if (retries++ == 0) {
      adapter.tell(queuePair.listener::onStall);
    }
    rewind();
  }

  private void rewind() {
    cursor = unacknowledged;
    sending = oldest;
    isPaused = false;
    awaitsReceiver = false;
    restartTimer();
  }

  private void restartTimer() {
    deadlinePs = adapter.link.nowPs() + timeoutPs;
    setAlarm();
  }

  private void setAlarm() {
    if (alarm == null) {
      alarm = adapter.alarms.set(deadlinePs, this::checkTimer);
    }
  }
}
