package dev.weft.session.analysis.check;

import dev.weft.management.discovery.AdaptiveRouting;
import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.takeover.SaReader;
import dev.weft.management.takeover.SaState;
import dev.weft.topology.Firmware;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Everything that the checks need of a subnet, read with Gets alone. Its maps have no order. */
public final class Inspection {
  /** Ports that are up but lead to no known node, each with the NodeInfo beyond it, if any. */
  final Map<SubnetPort, Optional<Struct>> looseEnds = new HashMap<>();

  /** The state of each manager that answered. */
  final Map<SubnetPort, SmState> managers = new HashMap<>();

  /** The P_Keys of hosts and masters. Only the first block, if that shows that all can talk. */
  final Map<SubnetPort, int[]> keys = new HashMap<>();

  /** The P_Keys of the switch ports that enforce partitions. */
  final Map<SubnetPort, int[]> enforcedKeys = new HashMap<>();

  /** The error counters that are not 0. */
  final Map<SubnetPort, Map<Counter, Long>> errors = new HashMap<>();

  /** In the order of the subnet's switches. */
  final List<SwitchTables> tables = new ArrayList<>();

  /** Those of the switches in which weft's adaptive routing is on. */
  final Map<SubnetNode, SwitchGroups> portGroups = new HashMap<>();

  /** The switches that say that it is off, or know nothing of it. */
  final Set<SubnetNode> staticSwitches = new HashSet<>();

  final Map<SubnetNode, Firmware> firmware = new HashMap<>();

  final List<SubnetNode> adaptiveSwitches = new ArrayList<>();

  /** By what it was that could not be read of them. */
  final Map<String, List<SubnetNode>> unread = new TreeMap<>();

  /** The SA's multicast groups, if it gave them. */
  Optional<SaState> groups = Optional.empty();

  /**
   * What the VLs make of a credit loop between hosts, if there is one and several VLs are in use.
   */
  Optional<LaneSearch.Verdict> lanes = Optional.empty();

  /** Whether there is an SA, and it did not give them. */
  boolean areGroupsUnread;

  private List<Integer> localKeys = List.of();
  private @Nullable ActiveRoutes routes;
  private final SmpClient smp;
  private final Progress progress;
  private final Subnet subnet;

  private Inspection(SmpClient smp, Progress progress, Subnet subnet) {
    this.smp = smp;
    this.progress = progress;
    this.subnet = subnet;
  }

  /** Gives {@code then} nothing if the local port is silent. */
  public static void take(SmpClient smp, Progress progress, Consumer<Optional<Inspection>> then) {
    // Discovery's problems are ignored: those ports are asked again, to tell their causes apart.
    Discovery.run(
        smp,
        progress,
        problem -> {},
        found -> {
          Optional<Inspection> taken = found.map(subnet -> new Inspection(smp, progress, subnet));
          AsyncSteps.run(taken.map(Inspection::steps).orElse(List.of()), () -> then.accept(taken));
        });
  }

  public Subnet subnet() {
    return subnet;
  }

  /**
   * Reads what only the SA knows: the groups and, if a credit loop calls for them, the SLs of
   * paths.
   */
  public void askSa(FabricAccess access) {
    if (canAskSa()) {
      Set<Integer> partitions = new TreeSet<>();
      keys.values()
          .forEach(
              held -> IntStream.of(held).map(PartitionKeys::partition).forEach(partitions::add));
      SaState wanted = new SaState(partitions, Map.of(), partitions, Map.of(), false);
      groups =
          access.askSa(
              (batch, done) ->
                  SaReader.refresh(
                      batch, access.saKey(), subnet.localPort(), localKeys, wanted, done));
      areGroupsUnread = groups.isEmpty();
    }
    List<ChannelDependencies.Exit> cycle = routes().routes().hostTurns().cycle();
    if (!cycle.isEmpty()
        && subnet.linkedPorts().stream()
            .anyMatch(port -> !port.isEndPort() && LaneSearch.lanes(port) > 1)) {
      lanes = Optional.of(new LaneSearch(this, access).run(cycle));
    }
  }

  boolean canAskSa() {
    return masters().size() == 1 && SaReader.canAsk(subnet);
  }

  PortSetting localSetting() {
    return subnet.localPort().setting(localKeys);
  }

  /** The routes between all adapters. They are followed on first use. */
  ActiveRoutes routes() {
    if (routes == null) {
      routes = ActiveRoutes.of(this, port -> true);
    }
    return routes;
  }

  List<SubnetPort> masters() {
    return subnet.endPorts().stream().filter(port -> managers.get(port) == SmState.MASTER).toList();
  }

  private List<Consumer<Runnable>> steps() {
    List<SubnetPort> exits =
        subnet.endPorts().stream().flatMap(port -> port.exits().stream()).toList();
    List<SubnetPort> enforcing =
        subnet.linkedPorts().stream()
            .filter(port -> !port.isEndPort() && port.enforcesPKeys())
            .toList();
    Consumer<SubnetNode> missCounters = node -> miss("the counters of", node);
    return List.of(
        next -> smp.forEach(exits, this::lookBeyond, next),
        next -> smp.forEach(subnet.endPorts(), this::askManager, next),
        this::readHostKeys,
        next -> readKeys(enforcing, PKeyTables.ALL_BLOCKS, enforcedKeys, next),
        this::readLocalKeys,
        this::readTables,
        next -> smp.forEach(tables, this::readGroups, next),
        next -> new CounterReader(smp, keys, errors, missCounters).read(subnet, progress, next),
        next ->
            new FirmwareReader(smp, keys, firmware, node -> miss("the firmware of", node))
                .read(subnet, unread.getOrDefault("the counters of", List.of()), next),
        next ->
            AdaptiveRouting.findSwitches(
                smp, subnet, AsyncSteps.keep(adaptiveSwitches::addAll, next)));
  }

  private void lookBeyond(SubnetPort port) {
    boolean isLoose = port.peer() == null && port.state() != PortState.DOWN;
    if (!port.hasBeenRead()) {
      miss("some ports of", port.node());
    } else if (isLoose && !port.route().canExtend()) {
      miss("what lies past the " + Smp.MAX_HOPS + " hops of a directed route, beyond", port.node());
    } else if (isLoose) {
      smp.get(
          port.route().then(port.number()),
          Attribute.NODE_INFO,
          0,
          info -> looseEnds.put(port, Optional.of(info.copy())),
          failure -> looseEnds.put(port, Optional.empty()));
    }
  }

  private void askManager(SubnetPort port) {
    if (port.hostsSm()) {
      smp.get(
          port.route(),
          Attribute.SM_INFO,
          0,
          info -> managers.put(port, SmState.of(info)),
          failure -> miss("the subnet manager on", port.node()));
    }
  }

  /** Most fabrics have no partitions, and the first block of each table is enough to show it. */
  private void readHostKeys(Runnable then) {
    List<SubnetPort> ports =
        subnet.endPorts().stream()
            .filter(port -> PortFacts.isHost(port.node()) || managers.get(port) == SmState.MASTER)
            .toList();
    readKeys(
        ports,
        1,
        keys,
        () -> readKeys(isOpen() ? List.of() : ports, PKeyTables.ALL_BLOCKS, keys, then));
  }

  /** Whether every host is a full member of the default partition. */
  boolean isOpen() {
    return keys.values().stream().allMatch(PKeyTables::hasFullDefault);
  }

  private void readKeys(
      List<SubnetPort> ports, int blocks, Map<SubnetPort, int[]> into, Runnable then) {
    Consumer<SubnetPort> read =
        port -> {
          into.remove(port);
          PKeyTables.read(
              smp,
              port,
              blocks,
              held -> into.put(port, held),
              failure -> miss("the P_Keys of", port.node()));
        };
    smp.forEach(ports, progress.counting("Reading P_Keys", ports.size(), read), then);
  }

  private void readLocalKeys(Runnable then) {
    Consumer<int[]> store = held -> localKeys = IntStream.of(held).boxed().toList();
    PKeyTables.readWhole(
        smp, subnet.localPort(), AsyncSteps.keep(store, then), failure -> then.run());
  }

  private void readTables(Runnable then) {
    SwitchTables.readLfts(
        smp,
        subnet,
        progress,
        node -> miss("the routes of", node),
        AsyncSteps.keep(tables::addAll, then));
  }

  private void readGroups(SwitchTables table) {
    SubnetNode node = table.node();
    if (table.isUnicastComplete()) {
      SwitchGroups.read(
          smp,
          node,
          held -> {
            if (held.isEnabled()) {
              portGroups.put(node, held);
            } else {
              staticSwitches.add(node);
            }
          },
          failure -> {
            if (failure.isSilence()) {
              miss("the port groups of", node);
            } else {
              staticSwitches.add(node);
            }
          });
    }
  }

  private void miss(String what, SubnetNode node) {
    unread.computeIfAbsent(what, unseen -> new ArrayList<>()).add(node);
  }
}
