package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Rmpp;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Sends long messages in segments, as far as their receivers' windows allow. */
final class RmppSender {
  /** What Linux allows a message that awaits no response. */
  private static final long ACK_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(2);

  private static final int RETRIES = 3;

  private static final class Outgoing {
    final Mad message;
    final int dataBytes;
    final int segments;
    int sent;
    int acknowledged;
    int windowEnd = 1;
    int retries;
    long deadlineNs;

    Outgoing(Mad message) {
      this.message = message;
      dataBytes = Math.max(0, message.length() - Rmpp.HEADER_BYTES);
      segments = Math.max(1, -Math.floorDiv(-dataBytes, Rmpp.SEGMENT_DATA_BYTES));
    }
  }

  private final Clock clock;
  private final Consumer<Mad> wire;
  private final Map<RmppTransfer, Outgoing> transfers = new HashMap<>();
  private final Mad segment = new Mad();

  RmppSender(Clock clock, Consumer<Mad> wire) {
    this.clock = clock;
    this.wire = wire;
  }

  /** Takes ownership of a message. A second answer to one request is dropped, as Linux drops it. */
  void send(Mad message) {
    RmppTransfer transfer = RmppTransfer.of(message);
    Outgoing outgoing = new Outgoing(message);
    if (transfers.putIfAbsent(transfer, outgoing) == null) {
      fillWindow(outgoing);
      watch(transfer);
    }
  }

  void acknowledge(Mad ack) {
    RmppTransfer transfer = RmppTransfer.acknowledgedBy(ack);
    Outgoing outgoing = transfers.get(transfer);
    int received = ack.get(Rmpp.SEGMENT);
    if (outgoing == null || received <= outgoing.acknowledged) {
      return;
    }
    if (received >= outgoing.segments) {
      transfers.remove(transfer);
      return;
    }
    outgoing.acknowledged = received;
    outgoing.sent = Math.max(outgoing.sent, received);
    outgoing.windowEnd = ack.get(Rmpp.WINDOW_END);
    outgoing.retries = 0;
    fillWindow(outgoing);
  }

  private void watch(RmppTransfer transfer) {
    Outgoing outgoing = transfers.get(transfer);
    if (outgoing == null) {
      return;
    }
    if (clock.nowNs() >= outgoing.deadlineNs) {
      if (outgoing.retries++ == RETRIES) {
        transfers.remove(transfer);
        return;
      }
      outgoing.sent = outgoing.acknowledged;
      fillWindow(outgoing);
    }
    clock.schedule(outgoing.deadlineNs - clock.nowNs(), () -> watch(transfer));
  }

  private void fillWindow(Outgoing outgoing) {
    outgoing.deadlineNs = clock.nowNs() + ACK_TIMEOUT_NS;
    while (outgoing.sent < Math.min(outgoing.windowEnd, outgoing.segments)) {
      wire.accept(segment(outgoing, ++outgoing.sent));
    }
  }

  private Mad segment(Outgoing outgoing, int number) {
    Mad message = outgoing.message;
    int offset = (number - 1) * Rmpp.SEGMENT_DATA_BYTES;
    segment.clear().remoteLid(message.remoteLid()).service(message.service());
    System.arraycopy(message.bytes(), 0, segment.bytes(), 0, Rmpp.HEADER_BYTES);
    System.arraycopy(
        message.bytes(),
        Rmpp.HEADER_BYTES + offset,
        segment.bytes(),
        Rmpp.HEADER_BYTES,
        Math.min(Rmpp.SEGMENT_DATA_BYTES, outgoing.dataBytes - offset));
    boolean isFirst = number == 1;
    boolean isLast = number == outgoing.segments;
    int padding = outgoing.segments * Rmpp.SEGMENT_DATA_BYTES - outgoing.dataBytes;
    int counted = isFirst ? outgoing.segments : 1;
    return Rmpp.activate(segment)
        .set(Rmpp.FLAGS, Rmpp.ACTIVE | (isFirst ? Rmpp.FIRST : 0) | (isLast ? Rmpp.LAST : 0))
        .set(Rmpp.STATUS, 0)
        .set(Rmpp.SEGMENT, number)
        .set(
            Rmpp.PAYLOAD_LENGTH,
            isFirst || isLast ? counted * Rmpp.SEGMENT_PAYLOAD_BYTES - padding : 0);
  }
}
