package dev.weft.simulator.host.ipoib;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.host.cm.Membership;
import dev.weft.simulator.host.cm.PortPath;
import dev.weft.simulator.host.cm.SaClient;
import dev.weft.simulator.host.core.HostPort;
import dev.weft.simulator.host.ipoib.wire.Encapsulation;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.simulator.host.ipoib.wire.LinkAddress;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.simulator.verbs.DatagramQueuePair;
import dev.weft.topology.Lids;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The link layer of one interface, from its host's boot until the power goes. */
final class IpoibDriver implements GroupMemberships.Listener, EndpointTables.Listener {
  /** The IP layer. */
  interface Upper {
    /** Whether ARP from a stranger is worth an endpoint. Most is a broadcast for someone else. */
    boolean caresAbout(IpoibMessage.Arp arp);

    void receive(IpoibMessage message, Optional<Gid> sender);

    /** The interface is up, and peers may hold another address or LID for it. */
    void announce();
  }

  /** A manager's Sets come in a burst, and its SA answers only when the sweep is over. */
  private static final long SETTLE_NS = TimeUnit.MILLISECONDS.toNanos(10);

  /** The SA answers a join before the switches have the group's tree. */
  static final long TREE_NS = TimeUnit.MILLISECONDS.toNanos(20);

  private final InterfaceSettings settings;
  private final IpoibNetwork network;
  private final HostProcess process;
  private final Adapter adapter;
  private final HostPort port;
  private final SaClient sa;
  private final Upper upper;
  private final EndpointTables tables;
  private final GroupMemberships memberships;
  private final Map<Gid, PendingPackets> awaitingJoin = new HashMap<>();
  private final Set<Gid> attached = new HashSet<>();
  private @Nullable IpoibQueuePair ipoibQp;
  private int lid = Lids.NONE;
  private int portEvents;
  private boolean owesAnnouncement;

  IpoibDriver(
      InterfaceSettings settings,
      HostProcess process,
      IpoibNetwork network,
      Upper upper,
      boolean isFirstBoot) {
    this.settings = settings;
    this.process = process;
    this.upper = upper;
    this.network = network;
    port = network.context.hostPort(settings.port());
    adapter = port.adapter();
    sa = port.sa();
    owesAnnouncement = !isFirstBoot;
    tables = network.newTables.apply(this);
    memberships = new GroupMemberships(process, sa, settings.broadcast(), this);
    process.port().onReregister(this::followPort);
    process.port().onPortChange(this::followPort);
    process.onKill(() -> attached.forEach(group -> network.receivers(group).remove(this)));
    followPort();
  }

  EndpointTables tables() {
    return tables;
  }

  void join(Gid group, int state) {
    memberships.want(group, state);
  }

  void leave(Gid group) {
    awaitingJoin.remove(group);
    memberships.leave(group);
  }

  boolean isUp() {
    return memberships.isInBroadcastGroup() && isPortActive();
  }

  /** Empty until the broadcast group has been joined. */
  Optional<IpoibQueuePair> ipoibQp() {
    return Optional.ofNullable(ipoibQp);
  }

  LinkAddress address() {
    return requireNonNull(ipoibQp).address();
  }

  /** Starts again with another queue pair and empty tables. */
  void restart() {
    closeQueuePair();
    followPort();
  }

  /** False if no endpoint has that address. */
  boolean send(LinkAddress to, IpoibMessage message) {
    Endpoint peer = tables.at(to).orElse(null);
    if (peer == null || ipoibQp == null) {
      return false;
    }
    if (peer.destination != null) {
      ipoibQp.send(peer.destination, message);
    } else if (!(peer.pending != null ? peer.pending : findPath(peer, ipoibQp)).add(message)) {
      drop(message, PendingPackets.overflow("a path"));
    }
    return true;
  }

  /** Whoever is not a member joins to send only, as Linux does. */
  void multicast(Gid group, IpoibMessage message) {
    DatagramQueuePair.Destination to =
        tables.at(LinkAddress.ofGroup(group)).map(endpoint -> endpoint.destination).orElse(null);
    if (to != null && ipoibQp != null && !awaitingJoin.containsKey(group)) {
      if (ipoibQp.send(to, message)) {
        network.departed(message, group, this);
      }
    } else {
      if (!awaitingJoin.computeIfAbsent(group, unseen -> new PendingPackets()).add(message)) {
        drop(message, PendingPackets.overflow("its join; join_multicast can come first"));
      }
      memberships.want(group, JoinState.SEND_ONLY_FULL);
    }
  }

  void emit(IpoibEvent event) {
    network.context.emit(settings.port(), event);
  }

  void drop(IpoibMessage message, String why) {
    network.dropped(message, settings.address() + " " + why);
  }

  @Override
  public void joined(Membership membership, boolean receives) {
    Gid group = membership.group();
    if (group.equals(settings.broadcast())) {
      comeUp(membership);
    }
    lost(group);
    Endpoint endpoint =
        new Endpoint(LinkAddress.ofGroup(group), membership.route().destinationLid());
    endpoint.destination = membership.destination();
    tables.add(endpoint);
    if (receives) {
      requireNonNull(ipoibQp).queuePair().attach(group);
      network.receivers(group).add(this);
      attached.add(group);
    }
    PendingPackets pending = awaitingJoin.get(group);
    if (pending != null) {
      process.schedule(
          TREE_NS,
          () -> {
            if (awaitingJoin.remove(group, pending)) {
              pending.drain(message -> multicast(group, message));
            }
          });
    }
  }

  @Override
  public void lost(Gid group) {
    tables.at(LinkAddress.ofGroup(group)).ifPresent(tables::remove);
    ipoibQp().ifPresent(open -> open.queuePair().detach(group));
    if (attached.remove(group)) {
      network.receivers(group).remove(this);
    }
  }

  @Override
  public void refused(Gid group, String why) {
    Optional.ofNullable(awaitingJoin.remove(group))
        .ifPresent(pending -> pending.drain(message -> drop(message, "could not join: " + why)));
    boolean isBroadcast = group.equals(settings.broadcast());
    owesAnnouncement |= isBroadcast;
    emit(
        isBroadcast
            ? new IpoibEvent.BroadcastJoinRefused(settings.address(), settings.partition(), why)
            : new IpoibEvent.JoinRefused(settings.address(), group, why));
  }

  @Override
  public void replaced(Endpoint old, Endpoint successor) {
    String peer = network.context.nameOf(old.gid());
    if (!old.address.equals(successor.address)) {
      emit(
          new IpoibEvent.PeerRestarted(
              settings.address(), peer, old.address.queuePair(), successor.address.queuePair()));
    }
    if (old.lid != successor.lid) {
      emit(new IpoibEvent.PeerMoved(settings.address(), peer, old.lid, successor.lid));
    }
  }

  @Override
  public void evicted(Endpoint oldOwner) {
    String peer = network.context.nameOf(oldOwner.gid());
    emit(new IpoibEvent.PeerEvicted(settings.address(), peer, oldOwner.lid));
  }

  /**
   * Any path or multicast LID may have changed, and the SA may have forgotten the port's groups.
   */
  private void followPort() {
    int lidNow = adapter.port().info().get(PortInfo.LID);
    if (lid != lidNow && lid != Lids.NONE) {
      forgetPeers();
    }
    lid = lidNow;
    for (Endpoint peer : tables.peers()) {
      peer.destination = null;
      peer.pending = null;
    }
    memberships.suspend();
    int event = ++portEvents;
    if (isPortActive()) {
      process.schedule(
          SETTLE_NS,
          () -> {
            if (event == portEvents) {
              memberships.rejoin();
            }
          });
    }
  }

  /**
   * Forces ARP before the next unicast. ARP carries our GID, so each peer learns our new LID or QP.
   */
  private void forgetPeers() {
    tables.peers().forEach(tables::remove);
    owesAnnouncement = true;
  }

  private void closeQueuePair() {
    if (ipoibQp != null) {
      ipoibQp.queuePair().close();
      ipoibQp = null;
      forgetPeers();
    }
  }

  private void comeUp(Membership broadcast) {
    Gid gid = port.gid();
    if (ipoibQp == null || !ipoibQp.suits(gid, broadcast)) {
      closeQueuePair();
      ipoibQp = new IpoibQueuePair(adapter, gid, broadcast);
      ipoibQp.queuePair().onReceive(this::receive);
    }
    if (owesAnnouncement) {
      owesAnnouncement = false;
      emit(new IpoibEvent.InterfaceUp(settings.address(), lid, address().queuePair()));
      upper.announce();
    }
  }

  private PendingPackets findPath(Endpoint peer, IpoibQueuePair out) {
    assert peer.pending == null && peer.destination == null : "a second path query for " + peer;
    PendingPackets pending = new PendingPackets();
    peer.pending = pending;
    Consumer<String> onFailure =
        why -> {
          if (pending.equals(peer.pending) && process.isAlive()) {
            tables.remove(peer);
            String name = network.context.nameOf(peer.gid());
            emit(new IpoibEvent.PeerUnreachable(settings.address(), name, why));
            pending.drain(message -> drop(message, "had no path to " + name + ": " + why));
          }
        };
    sa.findPath(
        PortPath.Query.of(peer.gid(), settings.partition()),
        path -> {
          int lidAtSa = path.route().destinationLid();
          if (lidAtSa != peer.lid) {
            onFailure.accept("the SA has LID " + lidAtSa + " for it, not " + peer.lid);
          } else if (pending.equals(peer.pending)) {
            peer.pending = null;
            peer.destination = out.toPeer(path.route(), peer.address, settings.usesGrh());
            pending.drain(message -> send(peer.address, message));
          }
        },
        onFailure);
    return pending;
  }

  private void receive(DatagramQueuePair.Received datagram) {
    IpoibMessage message = datagram.payload().bytes().flatMap(Encapsulation::decode).orElse(null);
    if (message == null || !process.isAlive()) {
      return;
    }
    int from = datagram.sourceLid();
    if (message instanceof IpoibMessage.Arp arp
        && !tables.knows(arp.sender().gid())
        && !upper.caresAbout(arp)) {
      tables.evictOwner(from);
      return;
    }
    Optional<LinkAddress> named =
        message instanceof IpoibMessage.Arp arp
            ? Optional.of(arp.sender())
            : datagram.globalRoute().map(grh -> new LinkAddress(datagram.sourceQp(), grh.source()));
    Optional<Endpoint> sender =
        named
            .map(address -> tables.senderByGid(address, from))
            .or(() -> tables.senderByLid(from, datagram.sourceQp()));
    upper.receive(message, sender.map(Endpoint::gid));
  }

  private boolean isPortActive() {
    return adapter.port().state() == PortState.ACTIVE;
  }
}
