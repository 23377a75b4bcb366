package dev.weft.passthrough.guest;

import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.ReceiveQueue;
import dev.weft.simulator.verbs.WorkRequest;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;

/** What all of a guest's queue pairs share: completions in order, and the error state. */
abstract class GuestQp {
  /** A send request: {@code struct weft_send}. */
  static final class Send {
    final int index;
    final int opcode;
    final boolean isSignalled;
    final int operand;
    final int sges;
    private int status = UNDER_WAY;

    Send(ByteBuffer in) {
      index = in.getInt();
      opcode = in.getInt();
      isSignalled = in.getInt() != 0;
      operand = in.getInt();
      sges = in.getInt();
    }
  }

  private static final int UNDER_WAY = -1;

  final ReceiveQueue receives = new ReceiveQueue();
  final GuestPort port;
  final KeyTable keys;
  final DriverLink driver;
  QpContext context;

  private final Queue<Send> sends = new ArrayDeque<>();

  /** A request has failed, and those after it must not start while those before it end. */
  private boolean isHalted;

  private boolean hasFailed;
  private boolean isForgotten;

  GuestQp(QpContext context, GuestPort port, KeyTable keys, DriverLink driver) {
    this.context = context;
    this.port = port;
    this.keys = keys;
    this.driver = driver;
  }

  /** Brings the simulated queue pair into line with the context. */
  abstract void follow();

  /** Ends the simulated queue pair, and with it all access to the guest's memory. */
  abstract void stop();

  /** Starts a request, whose details follow in the body, and sees that it gets to {@link #end}. */
  abstract void start(Send send, ByteBuffer body);

  int partitionIndexOfArrival() {
    return context.partitionIndex();
  }

  /** Returns false if it has failed, and so can only be reset. */
  final boolean modify(QpContext next) {
    if (next.state() == GuestProtocol.QPS_ERR) {
      fail(GuestProtocol.NO_EVENT);
      return true;
    }
    if (!hasFailed) {
      context = next;
      follow();
    }
    return !hasFailed;
  }

  final void forget() {
    isForgotten = true;
    stop();
    sends.clear();
  }

  final void postSend(ByteBuffer body) {
    Send send = new Send(body);
    sends.add(send);
    if (hasFailed) {
      flushSends();
    } else if (!isHalted) {
      start(send, body);
    }
  }

  final void postReceive(ByteBuffer body) {
    int index = body.getInt();
    int sges = body.getInt();
    body.getInt();
    Optional<MemoryRegion> buffer = keys.buffer(body, sges, context.protectionDomain(), true);
    // A bad buffer comes to light when a message needs it.
    receives.post(
        buffer.orElse(MemoryRegion.blank(0)),
        (status, arrival) ->
            completeReceive(
                index,
                buffer.isEmpty() && status == WorkRequest.Status.LENGTH_ERROR
                    ? GuestProtocol.WC_LOC_PROT_ERR
                    : GuestProtocol.statusOf(status),
                arrival));
    if (hasFailed) {
      receives.flush();
    }
  }

  /**
   * A request that has been flushed meanwhile is no longer in the queue, so this then does nothing.
   */
  final void end(Send send, int status) {
    send.status = status;
    isHalted |= status != GuestProtocol.WC_SUCCESS && context.type() == GuestProtocol.QPT_RC;
    while (!sends.isEmpty() && sends.element().status != UNDER_WAY) {
      Send oldest = sends.element();
      if (oldest.status == GuestProtocol.WC_SUCCESS
          || oldest.status == GuestProtocol.WC_WR_FLUSH_ERR
          || context.type() != GuestProtocol.QPT_RC) {
        complete(sends.remove());
      } else {
        fail(GuestProtocol.NO_EVENT);
      }
    }
  }

  /** Enters the error state. The oldest request keeps its error, and all others are flushed. */
  final void fail(int event) {
    if (hasFailed || isForgotten) {
      return;
    }
    hasFailed = true;
    stop();
    driver.raise(context.id(), event);
    if (!sends.isEmpty() && sends.element().status != UNDER_WAY) {
      complete(sends.remove());
    }
    flushSends();
    receives.flush();
  }

  private void flushSends() {
    while (!sends.isEmpty()) {
      driver.completeSend(context.id(), sends.remove().index, GuestProtocol.WC_WR_FLUSH_ERR);
    }
  }

  private void complete(Send send) {
    if (send.isSignalled || send.status != GuestProtocol.WC_SUCCESS) {
      driver.completeSend(context.id(), send.index, send.status);
    }
  }

  private void completeReceive(int index, int status, ReceiveQueue.Arrival arrival) {
    if (arrival.header() instanceof ExtendedHeader.Invalidate invalidate) {
      keys.drop(invalidate.key());
    }
    driver.completeReceive(
        context.id(),
        index,
        status,
        arrival,
        partitionIndexOfArrival(),
        port.pathBits(arrival.destinationLid()));
  }
}
