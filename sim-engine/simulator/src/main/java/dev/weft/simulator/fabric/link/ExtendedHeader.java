package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.sa.Gid;
import java.util.Optional;

/** The headers that only some packets have. */
public sealed interface ExtendedHeader {
  /** The memory that an RDMA request is about. */
  record Rdma(long address, int key, long length) implements ExtendedHeader {}

  /** What an unreliable datagram says of itself. */
  record Datagram(int queueKey, int sourceQp, Optional<GlobalRoute> globalRoute)
      implements ExtendedHeader {}

  /** A global route header. Every multicast has one. */
  record GlobalRoute(Gid source, Gid destination) {
    public static final int BYTES = 40;
  }
}
