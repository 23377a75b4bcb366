package dev.weft.passthrough.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.management.mad.Mad;
import dev.weft.passthrough.sysfs.SysfsAdapter;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.verbs.ReceiveQueue;
import dev.weft.topology.Node;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the notices that go to a guest's driver. */
final class DriverLink {
  private static final int HEADER_BYTES = 12;
  private static final int COMPLETION_BYTES = 44;
  private static final int ADAPTER_BYTES = 160;
  private static final int TEXT_BYTES = 64;

  private final Consumer<ByteBuffer> socket;

  DriverLink(Consumer<ByteBuffer> socket) {
    this.socket = socket;
  }

  /** What the body leaves unwritten is zero. */
  @SuppressWarnings("EnumOrdinal") // The order is that of the C enum.
  void send(GuestProtocol.Notification kind, int bytes, Consumer<ByteBuffer> body) {
    ByteBuffer message =
        ByteBuffer.allocate(HEADER_BYTES + bytes)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(GuestProtocol.MAGIC)
            .putInt(kind.ordinal())
            .putInt(bytes);
    body.accept(message);
    socket.accept(message.clear());
  }

  void reply(int result) {
    send(GuestProtocol.Notification.REPLY, Integer.BYTES, out -> out.putInt(result));
  }

  void replyWith(Mad response) {
    send(
        GuestProtocol.Notification.REPLY,
        Integer.BYTES + Mad.BYTES,
        out ->
            out.putInt(GuestProtocol.MAD_RESULT_SUCCESS | GuestProtocol.MAD_RESULT_REPLY)
                .put(response.bytes(), 0, Mad.BYTES));
  }

  void announce(SysfsAdapter adapter) {
    Node node = adapter.node();
    send(
        GuestProtocol.Notification.ADAPTER,
        ADAPTER_BYTES,
        out ->
            out.putLong(Long.reverseBytes(node.guid()))
                .putLong(Long.reverseBytes(node.systemImageGuid()))
                .putInt(node.portCount())
                .putInt(node.vendorId())
                .putInt(node.deviceId())
                .putInt(0)
                .put(Arrays.copyOf(adapter.name().getBytes(UTF_8), TEXT_BYTES))
                .put(Arrays.copyOf(node.description().getBytes(UTF_8), TEXT_BYTES)));
  }

  void raise(int queuePair, int event) {
    send(
        GuestProtocol.Notification.QP_EVENT,
        2 * Integer.BYTES,
        out -> out.putInt(queuePair).putInt(event));
  }

  void completeSend(int queuePair, int index, int status) {
    send(
        GuestProtocol.Notification.COMPLETION,
        COMPLETION_BYTES,
        out -> out.putInt(queuePair).putInt(index).putInt(status));
  }

  void completeReceive(
      int queuePair,
      int index,
      int status,
      ReceiveQueue.Arrival arrival,
      int partitionIndex,
      int pathBits) {
    send(
        GuestProtocol.Notification.COMPLETION,
        COMPLETION_BYTES,
        out -> {
          out.putInt(queuePair)
              .putInt(index)
              .putInt(status)
              .putInt(1)
              .putInt(
                  arrival.isWrite() ? GuestProtocol.WC_RECV_RDMA_WITH_IMM : GuestProtocol.WC_RECV)
              .putInt((int) arrival.bytes());
          putHeader(out, arrival.header());
          out.putChar((char) arrival.sourceLid())
              .putChar((char) partitionIndex)
              .put((byte) arrival.serviceLevel())
              .put((byte) pathBits);
        });
  }

  /** Writes a completion's flags, operand and source queue pair. */
  private static void putHeader(ByteBuffer out, @Nullable ExtendedHeader header) {
    if (header instanceof ExtendedHeader.Datagram datagram) {
      out.putInt(datagram.globalRoute().isPresent() ? GuestProtocol.WC_GRH : 0)
          .putInt(0)
          .putInt(datagram.sourceQp());
    } else if (header instanceof ExtendedHeader.Immediate immediate) {
      out.putInt(GuestProtocol.WC_WITH_IMM).putInt(immediate.data()).putInt(0);
    } else if (header instanceof ExtendedHeader.Invalidate invalidate) {
      out.putInt(GuestProtocol.WC_WITH_INVALIDATE).putInt(invalidate.key()).putInt(0);
    } else {
      out.putInt(0).putInt(0).putInt(0);
    }
  }
}
