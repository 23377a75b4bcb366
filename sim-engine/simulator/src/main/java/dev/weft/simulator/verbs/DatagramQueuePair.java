package dev.weft.simulator.verbs;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.fabric.device.PartitionGuard;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An unreliable datagram queue pair: one packet to a message, to or from anyone with the Q_Key. */
public final class DatagramQueuePair extends QueuePair {
  /** Where a datagram goes. A multicast needs a global route, whose destination is the group. */
  public record Destination(
      AddressVector route,
      int queuePair,
      int queueKey,
      Optional<ExtendedHeader.GlobalRoute> globalRoute) {
    public static Destination multicast(
        AddressVector route, int queueKey, ExtendedHeader.GlobalRoute toGroup) {
      return new Destination(route, Adapter.MULTICAST_QP, queueKey, Optional.of(toGroup));
    }
  }

  /** A datagram with all that its receiver can tell of where it came from. */
  public record Received(
      int sourceLid,
      int destinationLid,
      int sourceQp,
      Optional<ExtendedHeader.GlobalRoute> globalRoute,
      MemoryRegion payload) {}

  private final int partitionKey;
  private final int queueKey;
  private final ExtendedHeader.Datagram usualHeader;
  private final Set<Gid> groups = new HashSet<>(0);
  private @Nullable Consumer<Received> listener;
  private boolean isDead;
  private long nextMessagePs;

  DatagramQueuePair(Adapter adapter, int number, int partitionKey, int queueKey) {
    super(adapter, number);
    this.partitionKey = partitionKey;
    this.queueKey = queueKey;
    usualHeader = new ExtendedHeader.Datagram(queueKey, number, Optional.empty());
  }

  /** Names the software that gets what arrives. Without any, datagrams are only counted. */
  public void onReceive(Consumer<Received> software) {
    listener = software;
  }

  /** Takes a group's packets from now on, once the fabric brings them to this port. */
  public void attach(Gid group) {
    groups.add(group);
  }

  public void detach(Gid group) {
    groups.remove(group);
  }

  public void send(Destination to, MemoryRegion payload) {
    send(to, payload, wasSent -> {});
  }

  /** The supplier is told on the device's own thread. */
  public void send(Destination to, MemoryRegion payload, PacketSupplier supplier) {
    long readyPs = Math.max(adapter.link.nowPs() + adapter.costs.latencyPs(), nextMessagePs);
    nextMessagePs = readyPs + adapter.costs.intervalPs();
    send(to, payload, supplier, readyPs);
  }

  /**
   * For a load on the links, which no latency or message rate of the host limits. The supplier is
   * told on the device's own thread, and may send again from there.
   */
  public void inject(Destination to, MemoryRegion payload, PacketSupplier supplier) {
    send(to, payload, supplier, 0);
  }

  private void send(Destination to, MemoryRegion payload, PacketSupplier supplier, long readyPs) {
    if (payload.length() > to.route.mtuBytes()) {
      throw new IllegalArgumentException(
          "a datagram of " + payload.length() + " bytes exceeds the MTU");
    }
    if (isDead) {
      supplier.onLeft(false);
      return;
    }
    boolean isUsual = to.queueKey == queueKey && to.globalRoute.isEmpty();
    ExtendedHeader header =
        isUsual ? usualHeader : new ExtendedHeader.Datagram(to.queueKey, number(), to.globalRoute);
    DataPacket packet = to.route.address(adapter.newPacket(tag), to.queuePair);
    packet.supplier = supplier;
    packet.holdUntil(readyPs);
    adapter.sendPaced(
        payload.load(packet, Opcode.DATAGRAM, header, 0, (int) payload.length()), this);
  }

  @Override
  void receive(DataPacket packet) {
    if (packet.opcode != Opcode.CONGESTION_NOTIFICATION) {
      receiveDatagram(packet);
    } else if (adapter.admits(packet, partitionKey)) {
      slowDown(packet, packet.serviceLevel, 0);
    }
  }

  private void receiveDatagram(DataPacket packet) {
    if (!(packet.extension instanceof ExtendedHeader.Datagram header)
        || (packet.isMulticast()
            && header.globalRoute().filter(route -> groups.contains(route.destination())).isEmpty())
        || !adapter.admits(packet, partitionKey)) {
      return;
    }
    if (header.queueKey() != queueKey) {
      PartitionGuard.reportBadQueueKey(
          adapter.port, PartitionGuard.describe(packet, header.queueKey()));
      return;
    }
    // Every member of a group would answer a multicast, so none does.
    if ((packet.congestion & DataPacket.FECN) != 0 && !packet.isMulticast()) {
      adapter.notifier().answer(packet, header.sourceQp(), partitionKey);
    }
    if (receives != null) {
      if (!receives.isEmpty()) {
        count(packet);
        receives.deliver(ReceiveQueue.Arrival.of(MemoryRegion.carriedBy(packet), packet));
      }
      return;
    }
    count(packet);
    Consumer<Received> software = listener;
    if (software != null) {
      Received received =
          new Received(
              packet.sourceLid,
              packet.destinationLid,
              header.sourceQp(),
              header.globalRoute(),
              MemoryRegion.carriedBy(packet));
      adapter.tell(() -> software.accept(received));
    }
  }

  @Override
  void shutDown(WorkRequest.Status why) {
    isDead = true;
  }
}
