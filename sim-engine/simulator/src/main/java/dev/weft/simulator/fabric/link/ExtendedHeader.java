package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.sa.Gid;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The headers that only some packets have. */
public sealed interface ExtendedHeader {
  /** The memory that an RDMA request is about. */
  record Rdma(long address, int key, long length) implements ExtendedHeader {}

  /** Four bytes for the receiver's completion. A write of one packet has its RDMA header too. */
  record Immediate(int data, Optional<Rdma> rdma) implements ExtendedHeader {}

  /** The receiver's key that a send takes away. */
  record Invalidate(int key) implements ExtendedHeader {}

  /** What an unreliable datagram says of itself. */
  record Datagram(int queueKey, int sourceQp, Optional<GlobalRoute> globalRoute)
      implements ExtendedHeader {}

  /** A global route header. Every multicast has one. */
  record GlobalRoute(Gid source, Gid destination) {
    public static final int BYTES = 40;
    private static final int IP_VERSION_6 = 6 << 28;
    private static final byte NEXT_IS_TRANSPORT = 0x1B;

    /** {@code following} counts the packet's bytes after this header, less the last checksum. */
    public byte[] toBytes(int following) {
      return ByteBuffer.allocate(BYTES)
          .putInt(IP_VERSION_6)
          .putChar((char) following)
          .put(NEXT_IS_TRANSPORT)
          .put((byte) 0)
          .putLong(source.prefix())
          .putLong(source.guid())
          .putLong(destination.prefix())
          .putLong(destination.guid())
          .array();
    }
  }
}
