package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Rmpp;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts segments together again, and acknowledges them. The window, and the time allowed for a
 * transfer, are Linux's.
 */
final class RmppReceiver {
  private static final int WINDOW = 64;
  private static final long LIFETIME_NS = TimeUnit.SECONDS.toNanos(40);

  private static final class Incoming {
    /** The first segment's header and all data so far, until the message is whole. */
    @Nullable ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    int received;
    int windowEnd = 1;
  }

  private final Clock clock;
  private final Consumer<Mad> wire;
  private final Consumer<Mad> onMessage;

  /** A transfer is remembered after its end, in case the last acknowledgement is lost. */
  private final Map<RmppTransfer, Incoming> transfers = new HashMap<>();

  private final Mad ack = new Mad();

  RmppReceiver(Clock clock, Consumer<Mad> wire, Consumer<Mad> onMessage) {
    this.clock = clock;
    this.wire = wire;
    this.onMessage = onMessage;
  }

  void receive(Mad segment) {
    RmppTransfer transfer = RmppTransfer.of(segment);
    int number = segment.get(Rmpp.SEGMENT);
    if (number == 1 && transfers.putIfAbsent(transfer, new Incoming()) == null) {
      clock.schedule(LIFETIME_NS, () -> transfers.remove(transfer));
    }
    Incoming incoming = transfers.get(transfer);
    if (incoming == null) {
      return;
    }
    ByteArrayOutputStream bytes = incoming.bytes;
    if (bytes != null && number == incoming.received + 1) {
      append(segment, incoming, bytes);
    } else if (number == incoming.windowEnd || number <= incoming.received) {
      // Something was lost, and the sender learns from where to go on.
      acknowledge(segment, incoming);
    }
  }

  private void append(Mad segment, Incoming incoming, ByteArrayOutputStream bytes) {
    int from = ++incoming.received == 1 ? 0 : Rmpp.HEADER_BYTES;
    bytes.write(segment.bytes(), from, Mad.BYTES - from);
    if (Rmpp.has(segment, Rmpp.LAST)) {
      incoming.bytes = null;
      acknowledge(segment, incoming);
      int padding = Rmpp.SEGMENT_PAYLOAD_BYTES - segment.get(Rmpp.PAYLOAD_LENGTH);
      Mad message = new Mad(bytes.size() - padding);
      System.arraycopy(bytes.toByteArray(), 0, message.bytes(), 0, message.length());
      onMessage.accept(message.remoteLid(segment.remoteLid()).service(segment.service()));
    } else if (incoming.received == incoming.windowEnd) {
      incoming.windowEnd += WINDOW;
      acknowledge(segment, incoming);
    }
  }

  private void acknowledge(Mad segment, Incoming incoming) {
    ack.clear().remoteLid(segment.remoteLid()).service(segment.service());
    System.arraycopy(segment.bytes(), 0, ack.bytes(), 0, Rmpp.HEADER_BYTES);
    wire.accept(
        ack.set(Mad.IS_RESPONSE, segment.isResponse() ? 0 : 1)
            .set(Rmpp.TYPE, Rmpp.ACK)
            .set(Rmpp.FLAGS, Rmpp.ACTIVE)
            .set(Rmpp.SEGMENT, incoming.received)
            .set(Rmpp.WINDOW_END, incoming.windowEnd));
  }
}
