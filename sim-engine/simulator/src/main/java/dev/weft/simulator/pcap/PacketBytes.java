package dev.weft.simulator.pcap;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * A packet's bytes, from its local route header to its checksums. The checksums are those of the
 * bytes written, even if a fault then damages the packet. An acknowledgement's message number is 0.
 */
final class PacketBytes {
  private static final int NEXT_IS_TRANSPORT = 2;
  private static final int NEXT_IS_GLOBAL_ROUTE = 3;

  private static final int LOCAL_ROUTE_BYTES = 8;

  private static final int LOW_24_BITS = 0xFF_FFFF;

  /** A positive acknowledgement, from a receiver that does not use end-to-end credits. */
  private static final int ACK_WITHOUT_CREDITS = 0x1F;

  private PacketBytes() {}

  static byte[] of(DataPacket packet, int virtualLane) {
    Optional<ExtendedHeader.GlobalRoute> globalRoute =
        packet.extension instanceof ExtendedHeader.Datagram datagram
            ? datagram.globalRoute()
            : Optional.empty();
    int padding = -packet.payloadBytes() & 3;
    ByteBuffer bytes = ByteBuffer.allocate(packet.wireBytes());

    bytes.put((byte) (virtualLane << 4));
    int nextHeader = globalRoute.isPresent() ? NEXT_IS_GLOBAL_ROUTE : NEXT_IS_TRANSPORT;
    bytes.put((byte) ((packet.serviceLevel << 4) | nextHeader));
    bytes
        .putChar(packet.destinationLid)
        .putChar((char) (bytes.capacity() / 4))
        .putChar(packet.sourceLid);

    globalRoute.ifPresent(route -> putGlobalRoute(bytes, route));

    bytes.put((byte) packet.opcode.code()).put((byte) (padding << 4)).putChar(packet.partitionKey);
    bytes.putInt((packet.congestion << 24) | packet.destinationQp);
    bytes.putInt((packet.wantsAck ? 1 << 31 : 0) | ((int) packet.psn & LOW_24_BITS));

    putExtension(bytes, packet);
    if (packet.payload != null) {
      bytes.put(packet.payload);
    }
    Checksums.seal(bytes.array(), globalRoute.isPresent());
    return bytes.array();
  }

  private static void putGlobalRoute(ByteBuffer bytes, ExtendedHeader.GlobalRoute route) {
    int following =
        bytes.capacity()
            - LOCAL_ROUTE_BYTES
            - ExtendedHeader.GlobalRoute.BYTES
            - Checksums.VARIANT_BYTES;
    bytes.put(route.toBytes(following));
  }

  private static void putExtension(ByteBuffer bytes, DataPacket packet) {
    if (packet.extension instanceof ExtendedHeader.Datagram datagram) {
      bytes.putInt(datagram.queueKey()).putInt(datagram.sourceQp());
    } else if (packet.extension instanceof ExtendedHeader.Rdma rdma) {
      putRdma(bytes, rdma);
    } else if (packet.extension instanceof ExtendedHeader.Immediate immediate) {
      immediate.rdma().ifPresent(rdma -> putRdma(bytes, rdma));
      bytes.putInt(immediate.data());
    } else if (packet.extension instanceof ExtendedHeader.Invalidate invalidate) {
      bytes.putInt(invalidate.key());
    } else if (packet.opcode.headerBytes() > 0) {
      bytes.putInt((packet.syndrome == 0 ? ACK_WITHOUT_CREDITS : packet.syndrome) << 24);
    }
  }

  private static void putRdma(ByteBuffer bytes, ExtendedHeader.Rdma rdma) {
    bytes.putLong(rdma.address()).putInt(rdma.key()).putInt((int) rdma.length());
  }
}
