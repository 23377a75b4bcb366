package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a reliable connection. It sends what is posted, and goes back to the first
 * packet that is unacknowledged when the far end reports a gap or stays silent.
 */
final class Requester extends SendQueue implements PacketSupplier {

  private final ConnectedQueuePair queuePair;
  private final QpAttributes.RetryPolicy retryPolicy;
  private final int readDepth;

  private boolean hasPacketWaiting;
  private boolean isPaused;
  private long deadlinePs;
  private long progressPs;
  private int retries;

  /** How often in a row the far end has had no buffer, and whether it is being waited for. */
  private int notReadyCount;

  private boolean awaitsReceiver;

  /** Null until a response comes out of order. */
  private @Nullable ReorderWindow window;

  /**
   * The far end has taken every request before this PSN, though some responses have been overtaken.
   */
  private long takenUpTo;

  private long fatalStallPs;

  /** This is not moved when the deadline is, since that would cost time for each packet. */
  private AdapterTimers.@Nullable Alarm alarm;

  Requester(ConnectedQueuePair queuePair, QpAttributes connection) {
    super(queuePair, connection);
    this.queuePair = queuePair;
    retryPolicy = connection.retryPolicy();
    readDepth = connection.readDepth();
  }

  long stalledPs() {
    return oldest != null && retries > 0 ? adapter.link.nowPs() - progressPs : fatalStallPs;
  }

  void post(WorkRequest wr, Consumer<WorkRequest.Completion> then) {
    PostedRequest pending =
        new PostedRequest(
            wr, then, unassigned, av, adapter.link.nowPs() + adapter.costs.latencyPs());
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
    noteSent();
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
    long earlier = unacknowledged;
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
      if (!holds(response, implied)) {
        askAgain();
      }
    } else if (!isAck) {
      takeReadResponse(response);
    }
    if (window != null && unacknowledged > earlier) {
      takeHeld(window);
    }
    feed();
  }

  /** Part of a read's response was lost. All that follows it says the same, so ask only once. */
  private void askAgain() {
    if (retries == 0 && oldest != null) {
      goBack();
      feed();
    }
  }

  private boolean holds(DataPacket response, long implied) {
    if (window == null && !response.isAdaptive) {
      return false;
    }
    window = window == null ? new ReorderWindow(adapter, this::askAgain) : window;
    takenUpTo = Math.max(takenUpTo, implied);
    window.noteGap();
    return response.opcode == Opcode.ACKNOWLEDGE || window.hold(response, unacknowledged);
  }

  private void takeHeld(ReorderWindow held) {
    acknowledgeUpTo(takenUpTo);
    for (DataPacket next = held.take(unacknowledged);
        next != null;
        next = held.take(unacknowledged)) {
      takeReadResponse(next);
      adapter.link.release(next);
      acknowledgeUpTo(takenUpTo);
    }
    held.noteProgress(oldest != null && unacknowledged < takenUpTo);
  }

  private void takeReadResponse(DataPacket response) {
    if (oldest == null || !oldest.isRead()) {
      return;
    }
    long offset = (response.psn - oldest.first) * av.mtuBytes();
    if (response.payloadBytes()
        != Math.min((long) response.packets() * av.mtuBytes(), oldest.length - offset)) {
      queuePair.shutDown(WorkRequest.Status.BAD_RESPONSE);
      return;
    }
    oldest.wr.local().store(response, offset);
    queuePair.count(response);
    advanceTo(response.psn + response.packets());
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
    if (window != null) {
      window.close();
    }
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
    DataPacket packet = nextPacket(pending);
    packet.supplier = this;
    hasPacketWaiting = true;
    adapter.sendPaced(packet, queuePair);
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
    long nowPs = adapter.link.nowPs();
    // Before the completion, which may be the last that software listens for.
    if (retries > 0) {
      long gapPs = nowPs - progressPs;
      adapter.tell(() -> queuePair.listener.onResume(gapPs));
    }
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
