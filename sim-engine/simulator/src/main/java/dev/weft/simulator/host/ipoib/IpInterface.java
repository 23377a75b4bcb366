package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.simulator.fabric.device.PartitionTable;
import dev.weft.simulator.host.core.HostPort;
import dev.weft.simulator.host.ipoib.wire.Encapsulation;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.simulator.host.mad.HostProcess;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An IPoIB interface, as steps and expectations see it. Its counts outlast reboots. */
public final class IpInterface {
  private final InterfaceSettings settings;
  private final IpoibNetwork network;
  private final Map<Gid, Long> creditsBySender = new HashMap<>();
  private final Map<IpAddress, Long> receivedByGroup = new HashMap<>();
  private long miscredited;
  private boolean hasSent;
  private boolean hasReceived;
  private @Nullable IpStack stack;

  IpInterface(InterfaceSettings settings, IpoibNetwork network) {
    this.settings = settings;
    this.network = network;
  }

  public InterfaceSettings settings() {
    return settings;
  }

  /** Whether its port is Active and it is in the broadcast group. */
  public boolean isUp() {
    return driver().filter(IpoibDriver::isUp).isPresent();
  }

  public void join(IpAddress group, boolean isSendOnly) {
    int state = isSendOnly ? JoinState.SEND_ONLY_FULL : JoinState.FULL;
    driver().ifPresent(driver -> driver.join(group.groupOn(settings.broadcast()), state));
  }

  public void leave(IpAddress group) {
    driver().ifPresent(driver -> driver.leave(group.groupOn(settings.broadcast())));
  }

  public void restart() {
    driver().ifPresent(IpoibDriver::restart);
  }

  public long receivedFor(IpAddress group) {
    return receivedByGroup.getOrDefault(group, 0L);
  }

  /** The IP packets whose sender the endpoint tables took for that peer. */
  public long creditedTo(IpInterface peer) {
    return creditsBySender.getOrDefault(peer.gid(), 0L);
  }

  /**
   * The IP packets that the tables credited to nobody, or not to the owner of their source address.
   */
  public long miscredited() {
    return miscredited;
  }

  /** Whether it has been given an IP packet to send. */
  public boolean hasSent() {
    return hasSent;
  }

  /** Whether an IP packet has reached it. */
  public boolean hasReceived() {
    return hasReceived;
  }

  /** Whether its endpoint tables hold anything. */
  public boolean hasEndpoints() {
    return driver().filter(driver -> !driver.tables().isEmpty()).isPresent();
  }

  /** How its endpoint tables differ from each other, if they do. */
  public Optional<String> disagreement() {
    return driver().flatMap(driver -> driver.tables().disagreement());
  }

  void boot(HostProcess process) {
    stack = new IpStack(this, process, network, stack == null);
  }

  void send(IpoibMessage message) {
    hasSent = true;
    running().ifPresent(up -> up.transmit(message));
  }

  /** Why a packet with this much data would not leave now. */
  Optional<String> obstacle(int size) {
    if (!isUp()) {
      return network
          .context
          .takenByGuest(settings.port())
          .or(() -> Optional.of(settings.address() + " was down"));
    }
    int bytes = size + Encapsulation.OVERHEAD_BYTES - Encapsulation.HEADER_BYTES;
    return driver()
        .flatMap(IpoibDriver::ipoibQp)
        .map(IpoibQueuePair::ipMtu)
        .filter(mtu -> bytes > mtu)
        .map(mtu -> "a packet of " + bytes + " bytes exceeds the MTU of " + mtu);
  }

  /** Why a peer would not answer now, as far as the two ports show it. */
  Optional<String> obstacleTo(IpInterface peer) {
    if (!peer.isUp()) {
      return Optional.of(peer.settings.address() + " was down");
    }
    if (settings.partition() != peer.settings.partition()) {
      return Optional.of(
          "%s and %s are in different partitions"
              .formatted(settings.address(), peer.settings.address()));
    }
    return !isUp() || isFullMember() || peer.isFullMember()
        ? Optional.empty()
        : Optional.of(
            "%s and %s are both limited members of partition 0x%04x"
                .formatted(settings.address(), peer.settings.address(), settings.partition()));
  }

  void deliver(IpoibMessage message, Optional<Gid> sender) {
    hasReceived = true;
    sender.ifPresent(gid -> creditsBySender.merge(gid, 1L, Long::sum));
    if (!sender.equals(network.at(message.source()).map(IpInterface::gid))) {
      miscredited++;
    }
    if (message.destination().isMulticast()) {
      receivedByGroup.merge(message.destination(), 1L, Long::sum);
    }
    network.deliver(message);
  }

  /** A limited key matches only a full one. */
  private boolean isFullMember() {
    return port().port().partitions().match(settings.partition()) != PartitionTable.NO_MATCH;
  }

  private Gid gid() {
    return port().gid();
  }

  private HostPort port() {
    return network.context.hostPort(settings.port());
  }

  private Optional<IpStack> running() {
    return Optional.ofNullable(stack).filter(IpStack::isAlive);
  }

  private Optional<IpoibDriver> driver() {
    return running().map(IpStack::driver);
  }
}
