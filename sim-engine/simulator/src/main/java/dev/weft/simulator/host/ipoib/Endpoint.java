package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.ipoib.wire.LinkAddress;
import dev.weft.simulator.verbs.DatagramQueuePair;
import org.jspecify.annotations.Nullable;

/**
 * A peer or a group as an interface knows it. If its address or its LID changes, it is replaced.
 */
final class Endpoint {
  final LinkAddress address;
  final int lid;

  /** Null until the SA has given a path or a membership, and again when that may be out of date. */
  DatagramQueuePair.@Nullable Destination destination;

  /** What waits for a path, while the SA is being asked for one. */
  @Nullable PendingPackets pending;

  Endpoint(LinkAddress address, int lid) {
    this.address = address;
    this.lid = lid;
  }

  Gid gid() {
    return address.gid();
  }

  @Override
  public String toString() {
    return "%s (queue pair 0x%x, LID %s)".formatted(gid(), address.queuePair(), lid);
  }
}
