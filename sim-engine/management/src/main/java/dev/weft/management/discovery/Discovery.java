package dev.weft.management.discovery;

import dev.weft.management.event.Progress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.MlnxExtPortInfo;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.topology.Guids;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Explores a subnet by directed route. Each answer starts the requests that it makes possible, so
 * the window stays full and a silent node holds up nothing but itself.
 */
public final class Discovery {
  /** Chooses the ports of a switch that are read, and looked through. */
  public interface Scope {
    Scope EVERYTHING = (node, read) -> node.physicalPorts().forEach(read);

    void choose(SubnetNode node, Consumer<SubnetPort> read);
  }

  private final SmpClient smp;
  private final Scope scope;
  private final DiscoveryCache cache;
  private final Progress progress;
  private final Consumer<SubnetNode> describe;
  private final Long2ObjectMap<SubnetNode> nodes = new Long2ObjectOpenHashMap<>();
  private final List<SubnetPort> atHopLimit = new ArrayList<>();
  private final List<SubnetPort> unread = new ArrayList<>();

  /** They are put into words last, once nodes have descriptions. */
  private final List<Supplier<Problem>> problemsMet = new ArrayList<>();

  private @Nullable SubnetPort local;

  private Discovery(SmpClient smp, Scope scope, DiscoveryCache cache, Progress progress) {
    this.smp = smp;
    this.scope = scope;
    this.cache = cache;
    this.progress = progress;
    describe = progress.counting("Discovering", Progress.UNKNOWN_TOTAL, this::readDescription);
  }

  /** Sends Gets alone. Gives {@code then} the subnet, or nothing if the local port is silent. */
  public static void run(
      SmpClient smp,
      Progress progress,
      Consumer<Problem> problems,
      Consumer<Optional<Subnet>> then) {
    run(smp, DiscoveryCache.NONE, progress, problems, then);
  }

  /** Reads only what has changed, and clears PortStateChange on the switches already known. */
  public static void run(
      SmpClient smp,
      DiscoveryCache cache,
      Progress progress,
      Consumer<Problem> problems,
      Consumer<Optional<Subnet>> then) {
    new Discovery(smp, Scope.EVERYTHING, cache, progress).start(problems, then);
  }

  /** Finds a part of a subnet with Gets alone. Ports outside the scope stay unread. */
  public static void run(
      SmpClient smp, Scope scope, Progress progress, Consumer<Optional<Subnet>> then) {
    new Discovery(smp, scope, DiscoveryCache.NONE, progress).start(problem -> {}, then);
  }

  private void start(Consumer<Problem> problems, Consumer<Optional<Subnet>> then) {
    smp.forEach(List.of(DirectedRoute.LOCAL), this::enterLocal, () -> finish(problems, then));
  }

  private void enterLocal(DirectedRoute route) {
    readNodeInfo(
        route,
        (opened, nodeInfo) ->
            local = enter(opened, nodeInfo, false).map(SubnetPort::endPort).orElse(null),
        failure -> noteSilence("the local port", "it is silent", failure));
  }

  /** Looks through a port whose link is up, unless the far end has found it meanwhile. */
  private void probe(SubnetPort exit) {
    if (exit.peer() != null) {
      return;
    }
    if (!exit.route().canExtend()) {
      atHopLimit.add(exit);
      return;
    }
    DirectedRoute route = exit.route().then(exit.number());
    Struct known = cache.nodeBeyond(exit).orElse(null);
    if (known != null) {
      enter(route, known, true).ifPresent(entry -> link(exit, entry));
    } else if (cache.passesOver(exit)) {
      Recheck unasked = new Recheck(route, Attribute.NODE_INFO, 0, null, answer -> true);
      noteSilence(exit, new SmpClient.Failure(unasked, OptionalInt.empty()));
    } else {
      readNodeInfo(
          route,
          (opened, nodeInfo) ->
              enter(opened, nodeInfo, false).ifPresent(entry -> link(exit, entry)),
          failure -> noteSilence(exit, failure));
    }
  }

  private void noteSilence(SubnetPort exit, SmpClient.Failure failure) {
    exit.setLeadsToSilence(failure.isSilence());
    noteSilence(exit, "the node beyond is silent", failure);
  }

  /** A port that is protected at level 2 or 3 looks just like one that is dead. */
  private void noteSilence(Object place, String what, SmpClient.Failure failure) {
    String hint = failure.isSilence() ? "; an unknown M_Key is one possible cause" : "";
    problemsMet.add(() -> Problem.at(place, what + ": " + failure + hint).until(failure.request()));
  }

  private void note(Object place, Object... cause) {
    problemsMet.add(() -> Problem.at(place, cause));
  }

  private void leaveOut(SubnetPort port, SmpClient.Failure failure) {
    unread.add(port);
    problemsMet.add(() -> Problem.at(port, failure).until(failure.request()));
  }

  /** Asks for a NodeInfo with one M_Key after another. */
  private void readNodeInfo(
      DirectedRoute route,
      BiConsumer<DirectedRoute, Struct> onAnswer,
      Consumer<SmpClient.Failure> onFailure) {
    smp.get(
        route,
        Attribute.NODE_INFO,
        0,
        nodeInfo -> onAnswer.accept(route, nodeInfo),
        failure ->
            smp.withNextKey(route)
                .filter(next -> failure.isSilence())
                .ifPresentOrElse(
                    next -> readNodeInfo(next, onAnswer, onFailure),
                    () -> onFailure.accept(failure)));
  }

  /** Returns the port that a NodeInfo was read through, and starts to read whatever is new. */
  private Optional<SubnetPort> enter(DirectedRoute route, Struct nodeInfo, boolean isRecalled) {
    long guid = nodeInfo.getLong(NodeInfo.NODE_GUID);
    SubnetNode node = nodes.get(guid);
    boolean isNew = node == null;
    if (node == null) {
      node = new SubnetNode(nodeInfo);
    }
    int number = nodeInfo.get(NodeInfo.ARRIVAL_PORT);
    if (!node.hasPort(number) || node.kind() != NodeInfo.kind(nodeInfo)) {
      note("route " + route, "its NodeInfo contradicts what is known of " + Guids.format(guid));
      return Optional.empty();
    }
    SubnetPort entry = node.port(number);
    if (!entry.hasRoute()) {
      entry.endPort().setRoute(route);
      entry.endPort().setGuid(nodeInfo.getLong(NodeInfo.PORT_GUID));
      readEndPort(entry.endPort(), isRecalled);
    }
    if (isNew) {
      nodes.put(guid, node);
      cache.description(node).ifPresent(node::describe);
      if (!(isRecalled && cache.trusts(entry.endPort()))) {
        describe.accept(node);
      }
    }
    return Optional.of(entry);
  }

  private void link(SubnetPort exit, SubnetPort entry) {
    SubnetPort known = entry.peer();
    if (known == null && exit.peer() == null && entry.number() != 0 && !entry.equals(exit)) {
      exit.setPeer(entry);
      entry.setPeer(exit);
    } else if (!exit.equals(known)) {
      note(exit, "the node beyond has the same GUID as ", entry.node(), ", and is left out");
    }
  }

  /** If this fails, the node keeps the description that it had. It is usable without one. */
  private void readDescription(SubnetNode node) {
    DirectedRoute route = node.port(node.info().get(NodeInfo.ARRIVAL_PORT)).route();
    smp.get(
        route,
        Attribute.NODE_DESCRIPTION,
        0,
        data -> node.describe(NodeDescription.read(data)),
        failure -> {});
  }

  private void readEndPort(SubnetPort port, boolean isRecalled) {
    if (port.node().isSwitch()) {
      smp.get(
          port.route(),
          Attribute.SWITCH_INFO,
          0,
          info -> onSwitchInfo(port.node(), info),
          failure -> leaveOut(port, failure));
    } else if (!(isRecalled && cache.trusts(port) && cache.recall(port))) {
      readPort(port);
    }
  }

  /** The flag is cleared before the ports are read, so that no change is missed. */
  private void onSwitchInfo(SubnetNode node, Struct info) {
    node.switchInfo().copyFrom(info);
    boolean hasChanged = info.has(SwitchInfo.PORT_STATE_CHANGE, 1);
    SubnetPort own = node.port(0);
    if (hasChanged && cache.knows(node)) {
      smp.set(
          node.route(),
          Attribute.SWITCH_INFO,
          0,
          node.switchInfo(),
          cleared -> {
            node.switchInfo().set(SwitchInfo.PORT_STATE_CHANGE, 0);
            readPort(own);
          },
          failure -> readPort(own));
    } else if (!hasChanged && cache.trusts(own) && cache.recall(own)) {
      node.physicalPorts().forEach(this::recallPort);
    } else {
      readPort(own);
    }
  }

  private void recallPort(SubnetPort port) {
    if (!cache.recall(port)) {
      readPort(port);
    } else if (port.state() != PortState.DOWN) {
      probe(port);
    }
  }

  private void readPort(SubnetPort port) {
    smp.get(
        port.route(),
        Attribute.PORT_INFO,
        port.modifier(),
        portInfo -> onPortInfo(port, portInfo),
        failure -> leaveOut(port, failure));
  }

  private void onPortInfo(SubnetPort port, Struct portInfo) {
    port.update(portInfo);
    Optional<DirectedRoute> withNextKey =
        port.hidesKey() ? smp.withNextKey(port.route()) : Optional.empty();
    if (withNextKey.isPresent()) {
      port.setRoute(withNextKey.get());
      readPort(port);
    } else if (port.number() == 0) {
      // Only now is it known whether the other ports have extended speeds to ask for.
      scope.choose(port.node(), this::readPort);
    } else if (port.state() != PortState.DOWN) {
      askForFdr10(port);
      probe(port);
    }
  }

  private void askForFdr10(SubnetPort port) {
    if (port.seemsQdr()
        && MlnxExtPortInfo.isOfferedBy(port.node().info().get(NodeInfo.VENDOR_ID))) {
      smp.get(
          port.route(),
          Attribute.MLNX_EXT_PORT_INFO,
          port.number(),
          port::updateFdr10,
          failure -> {});
    }
  }

  private void finish(Consumer<Problem> problems, Consumer<Optional<Subnet>> then) {
    // A link cannot be managed without both ends' PortInfo, nor a switch without its port 0.
    unread.forEach(SubnetPort::unlink);
    if (!cache.wasRight()) {
      run(smp, cache.doubted(), progress, problems, then);
      return;
    }
    Optional<Subnet> subnet =
        Optional.ofNullable(local).filter(SubnetPort::hasBeenRead).map(Subnet::new);
    // The walk has just replaced the routes first found with the shortest ones.
    List<SubnetPort> withinReach = atHopLimit.stream().filter(p -> p.route().canExtend()).toList();
    if (!withinReach.isEmpty()) {
      atHopLimit.removeIf(port -> port.route().canExtend());
      smp.forEach(withinReach, this::probe, () -> finish(problems, then));
      return;
    }
    for (SubnetPort port : atHopLimit) {
      if (port.peer() == null) {
        note(port, "what lies beyond is past the " + Smp.MAX_HOPS + " hops of a directed route");
      }
    }
    problemsMet.forEach(problem -> problems.accept(problem.get()));
    then.accept(subnet);
  }
}
