package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.host.cm.Membership;
import dev.weft.simulator.host.ipoib.wire.Encapsulation;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.simulator.host.ipoib.wire.LinkAddress;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.DatagramQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import java.util.Optional;

/** An interface's UD queue pair, with the keys and the MTU of its link. */
final class IpoibQueuePair {
  private final DatagramQueuePair queuePair;
  private final Membership broadcast;
  private final LinkAddress address;

  /** The link takes its keys and its MTU from the broadcast group. */
  IpoibQueuePair(Adapter adapter, Gid gid, Membership broadcast) {
    this.broadcast = broadcast;
    queuePair = adapter.newDatagram(broadcast.route().partitionKey(), broadcast.queueKey());
    address = new LinkAddress(queuePair.number(), gid);
  }

  DatagramQueuePair queuePair() {
    return queuePair;
  }

  LinkAddress address() {
    return address;
  }

  int ipMtu() {
    return broadcast.route().mtuBytes() - Encapsulation.HEADER_BYTES;
  }

  /** Whether it can go on serving after another join, which may have been to another SA. */
  boolean suits(Gid gid, Membership other) {
    return address.gid().equals(gid)
        && broadcast.queueKey() == other.queueKey()
        && broadcast.route().partitionKey() == other.route().partitionKey()
        && broadcast.route().mtuBytes() == other.route().mtuBytes();
  }

  DatagramQueuePair.Destination toPeer(AddressVector route, LinkAddress peer, boolean withGrh) {
    return new DatagramQueuePair.Destination(
        route,
        peer.queuePair(),
        broadcast.queueKey(),
        withGrh
            ? Optional.of(new ExtendedHeader.GlobalRoute(address.gid(), peer.gid()))
            : Optional.empty());
  }

  /** What does not fit is dropped, and the result is false. */
  boolean send(DatagramQueuePair.Destination to, IpoibMessage message) {
    byte[] payload = Encapsulation.encode(message);
    boolean fits = payload.length <= Math.min(to.route().mtuBytes(), broadcast.route().mtuBytes());
    if (fits) {
      queuePair.send(to, MemoryRegion.of(payload));
    }
    return fits;
  }
}
