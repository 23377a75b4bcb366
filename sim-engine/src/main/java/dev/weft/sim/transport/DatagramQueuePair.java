package dev.weft.sim.transport;

import dev.weft.mad.sa.Gid;
import dev.weft.sim.device.PartitionGuard;
import dev.weft.sim.link.Extension;
import dev.weft.sim.link.Feeder;
import dev.weft.sim.link.Frame;
import dev.weft.sim.link.Opcode;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An unreliable datagram queue pair: one packet to a message, to or from anyone with the Q_Key. */
public final class DatagramQueuePair extends QueuePair {
  /** Where a datagram goes. A multicast needs a global route, whose destination is the group. */
  public record Destination(
      Route route, int queuePair, int queueKey, Optional<Extension.GlobalRoute> globalRoute) {
    public static Destination multicast(Route route, int queueKey, Extension.GlobalRoute toGroup) {
      return new Destination(route, Adapter.MULTICAST_QP, queueKey, Optional.of(toGroup));
    }
  }

  /** A datagram with all that its receiver can tell of where it came from. */
  public record Received(
      int sourceLid,
      int destinationLid,
      int sourceQp,
      Optional<Extension.GlobalRoute> globalRoute,
      Memory payload) {}

  private final int partitionKey;
  private final int queueKey;
  private final Extension.Datagram usualHeader;
  private final Set<Gid> groups = new HashSet<>(0);
  private @Nullable Consumer<Received> listener;
  private boolean isDead;

  DatagramQueuePair(Adapter adapter, int number, int partitionKey, int queueKey) {
    super(adapter, number);
    this.partitionKey = partitionKey;
    this.queueKey = queueKey;
    usualHeader = new Extension.Datagram(queueKey, number, Optional.empty());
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

  public void send(Destination to, Memory payload) {
    send(to, payload, wasSent -> {});
  }

  /** The feeder is told on the device's own thread, and may send again from there. */
  public void send(Destination to, Memory payload, Feeder feeder) {
    if (payload.length() > to.route.mtuBytes()) {
      throw new IllegalArgumentException(
          "a datagram of " + payload.length() + " bytes exceeds the MTU");
    }
    if (isDead) {
      feeder.onLeft(false);
      return;
    }
    boolean isUsual = to.queueKey == queueKey && to.globalRoute.isEmpty();
    Extension header =
        isUsual ? usualHeader : new Extension.Datagram(to.queueKey, number(), to.globalRoute);
    Frame frame = to.route.address(newFrame(), to.queuePair);
    frame.feeder = feeder;
    adapter.send(payload.load(frame, Opcode.DATAGRAM, header, 0, (int) payload.length()));
  }

  @Override
  void receive(Frame frame) {
    if (!(frame.extension instanceof Extension.Datagram header)
        || (frame.isMulticast()
            && header.globalRoute().filter(route -> groups.contains(route.destination())).isEmpty())
        || !adapter.admits(frame, partitionKey)) {
      return;
    }
    if (header.queueKey() != queueKey) {
      PartitionGuard.reportBadQueueKey(
          adapter.port, PartitionGuard.describe(frame, header.queueKey()));
      return;
    }
    count(frame);
    Consumer<Received> software = listener;
    if (software != null) {

      Received received =
          new Received(
              frame.sourceLid,
              frame.destinationLid,
              header.sourceQp(),
              header.globalRoute(),
              Memory.carriedBy(frame));
      adapter.tell(() -> software.accept(received));
    }
  }

  @Override
  void shutDown(Work.Status why) {
    isDead = true;
  }
}
