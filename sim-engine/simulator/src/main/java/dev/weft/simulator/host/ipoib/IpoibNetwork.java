package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.figures.StepRegister;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.topology.text.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** All the IPoIB interfaces of a simulation, and the pings and multicasts that are under way. */
public final class IpoibNetwork {
  /** The dynamic ports of UDP. */
  private static final int FIRST_SOCKET = 0xC000;

  private static final int SOCKETS = 0x4000;

  /** Ample for a packet to cross a fabric. */
  private static final long CROSSING_NS = TimeUnit.MILLISECONDS.toNanos(1);

  final HostContext context;

  private final Map<IpAddress, IpInterface> interfaces = new LinkedHashMap<>();
  private final Map<Integer, PacketExchange> sockets = new HashMap<>();
  private final Map<String, Ping> pingsByName = new HashMap<>();

  private final StepRegister<PingFigures> pings = new StepRegister<>();
  private final Map<Gid, Set<IpoibDriver>> receiversByGroup = new HashMap<>();
  private final Map<IpAddress, Long> firstDepartureNs = new HashMap<>();
  private int lastSocket;

  /** Tests put faulty tables here. */
  Function<EndpointTables.Listener, EndpointTables> newTables = EndpointTables::new;

  public IpoibNetwork(HostContext context) {
    this.context = context;
  }

  public Collection<IpInterface> interfaces() {
    return Collections.unmodifiableCollection(interfaces.values());
  }

  public IpInterface of(InterfaceSettings settings) {
    return at(settings.address()).orElseThrow();
  }

  public void ping(
      String name, List<Ping.Pair> pairs, PacketSeries series, Consumer<String> onFailure) {
    if (hasFreeSocket(onFailure)) {
      Ping ping = new Ping(this, name, pairs, series, onFailure);
      pingsByName.put(name, ping);
      ping.start(pings);
    }
  }

  public Optional<Ping> latestPing(String name) {
    return Optional.ofNullable(pingsByName.get(name));
  }

  /** Keeps the figures of every ping from now on, for a report. */
  public Supplier<List<PingFigures>> keepPings() {
    return pings.keepAll();
  }

  public void multicast(
      List<InterfaceSettings> senders,
      IpAddress group,
      PacketSeries series,
      Consumer<String> onFailure) {
    if (hasFreeSocket(onFailure)) {
      new MulticastExchange(this, senders, group, series, onFailure).start();
    }
  }

  /** Whether a datagram has been sent to the group, long enough ago to have arrived. */
  public boolean hasCarried(IpAddress group) {
    return context.nowNs() - firstDepartureNs.getOrDefault(group, Long.MAX_VALUE) >= CROSSING_NS;
  }

  public void add(InterfaceSettings settings) {
    IpInterface added = new IpInterface(settings, this);
    interfaces.put(settings.address(), added);
    context.hostPort(settings.port()).startAtBoot(added::boot);
  }

  Optional<IpInterface> at(IpAddress address) {
    return Optional.ofNullable(interfaces.get(address));
  }

  /** Returns the number, an echo's identifier or a UDP source port, that leads to the receiver. */
  int open(PacketExchange receiver) {
    do {
      lastSocket = (lastSocket + 1) % SOCKETS;
    } while (sockets.putIfAbsent(FIRST_SOCKET + lastSocket, receiver) != null);
    return FIRST_SOCKET + lastSocket;
  }

  void close(int socket) {
    sockets.remove(socket);
  }

  void deliver(IpoibMessage message) {
    if (!(message instanceof IpoibMessage.Echo echo) || echo.isReply()) {
      exchangeOf(message).ifPresent(exchange -> exchange.receive(message));
    }
  }

  /** Tells the step that a packet belongs to why an interface has dropped it. */
  void dropped(IpoibMessage message, String why) {
    exchangeOf(message).ifPresent(exchange -> exchange.noteObstacle(why));
  }

  /** The drivers whose queue pairs are attached to a group. Drivers keep it up to date. */
  Set<IpoibDriver> receivers(Gid group) {
    return receiversByGroup.computeIfAbsent(group, unseen -> new HashSet<>());
  }

  void departed(IpoibMessage message, Gid group, IpoibDriver sender) {
    if (exchangeOf(message).orElse(null) instanceof MulticastExchange multicast) {
      firstDepartureNs.putIfAbsent(message.destination(), context.nowNs());
      multicast.countDeparture(
          receivers(group).stream().filter(each -> !each.equals(sender) && each.isUp()).count());
    }
  }

  private Optional<PacketExchange> exchangeOf(IpoibMessage message) {
    int socket =
        message instanceof IpoibMessage.Udp udp
            ? udp.sourcePort()
            : message instanceof IpoibMessage.Echo echo ? echo.identifier() : 0;
    return Optional.ofNullable(sockets.get(socket));
  }

  private boolean hasFreeSocket(Consumer<String> onFailure) {
    if (sockets.size() == SOCKETS) {
      onFailure.accept(Words.number(SOCKETS) + " pings and multicasts are under way already");
    }
    return sockets.size() < SOCKETS;
  }
}
