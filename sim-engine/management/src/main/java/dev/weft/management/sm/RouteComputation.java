package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.management.graph.SubnetGraph;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.routing.PortGrouping;
import dev.weft.management.routing.RouteHistory;
import dev.weft.management.routing.RouteTransition;
import dev.weft.management.routing.RoutingEngine;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.management.routing.RoutingResult;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The stage that runs the routing engine, off the management thread. */
final class RouteComputation {
  /**
   * The tables are in the order of {@link Subnet#switches()}. {@code stages} are to be written
   * first.
   *
   * @param isPlanned whether routes move while they work, which must cost no packet
   * @param groups empty unless routes are to be adaptive, and can be
   * @param result the history's routes, with any warning about the groups
   */
  record Outcome(
      RouteHistory history,
      boolean isPlanned,
      List<Supplier<RoutingPlan>> stages,
      Optional<List<PortGroups>> groups,
      RoutingResult result) {}

  private static final String NO_SAFE_GROUPS =
      "routes stay static: they follow no up/down order of the switches, so a choice of ports could close a credit loop; the engines auto and updn always allow adaptive routing";

  // What routing costs in simulated time, whichever engine does it on whatever machine.
  private static final long FIXED_NS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long NS_PER_TABLE_ENTRY = 10;
  private static final long NS_PER_REVISED_ENTRY = 1;

  private final SweepContext sweep;
  private final LidAssignment addresses;
  private final Clock clock;
  private final Consumer<Outcome> then;

  /** Whether routes may move while they work, which must then cost no packet. */
  private boolean isPlanned;

  RouteComputation(
      SweepContext sweep, LidAssignment addresses, Clock clock, Consumer<Outcome> then) {
    this.sweep = sweep;
    this.addresses = addresses;
    this.clock = clock;
    this.then = then;
  }

  void run(Optional<Drain> drain) {
    MasterState master = sweep.master();
    drain.ifPresent(this::markDrained);
    boolean keepsRoutes =
        sweep.settings().takeover().keeps(TakeoverRules.Setting.ROUTING)
            && !sweep.inheritance().ports().isEmpty();
    boolean movesLiveRoutes =
        drain.isPresent() && sweep.subnet().linkedPorts().stream().anyMatch(SubnetPort::isActive);
    if (!master.isNew() || !(keepsRoutes || movesLiveRoutes)) {
      compute(master.routes()::route);
      return;
    }
    isPlanned = movesLiveRoutes;
    SwitchTables.readLfts(
        sweep.smp(),
        sweep.subnet(),
        sweep.progress(),
        node -> {},
        held -> {
          // A table that is incomplete is read again as it is written, which reports the failure.
          master.assumeTables(held.stream().filter(SwitchTables::isUnicastComplete).toList());
          compute(
              keepsRoutes
                  ? inherit(held.stream().map(SwitchTables::lft).toList(), drain.isPresent())
                  : master.routes()::route);
        });
  }

  private void markDrained(Drain drain) {
    Set<Drain.Part> before = sweep.master().replaceDrained(drain.parts().keySet());
    isPlanned = !sweep.master().isNew() && !(before.isEmpty() && drain.parts().isEmpty());
    DrainedLinks.mark(sweep.subnet(), drain, sweep.problems(), part -> !before.contains(part));
  }

  private BiFunction<SwitchGraph, long[], RouteHistory> inherit(
      List<Lft> tables, boolean revivesLinks) {
    RoutingEngine engine = sweep.settings().routing();
    boolean mayLoop = sweep.inheritance().sa().isPresent();
    if (!revivesLinks) {
      return (graph, guids) -> RouteHistory.inheriting(engine, graph, guids, tables, mayLoop);
    }
    // The links that an earlier manager drained then count as new.
    SwitchGraph inUse = graph(portsInUse(tables)::contains);
    return (graph, guids) ->
        RouteHistory.inheriting(engine, inUse, guids, tables, mayLoop).route(graph, guids);
  }

  private Set<SubnetPort> portsInUse(List<Lft> tables) {
    Set<SubnetPort> used = new HashSet<>();
    for (int sw = 0; sw < tables.size(); sw++) {
      SubnetNode node = sweep.subnet().switches().get(sw);
      IntStream.rangeClosed(1, addresses.topLid())
          .map(tables.get(sw)::port)
          .distinct()
          .filter(port -> port <= node.portCount())
          .forEach(port -> used.add(node.port(port)));
    }
    return used;
  }

  private void compute(BiFunction<SwitchGraph, long[], RouteHistory> route) {
    sweep.progress().report("Routing", 0, Progress.UNKNOWN_TOTAL);
    SwitchGraph graph = graph(port -> !port.isDrained());
    List<SubnetNode> switches = sweep.subnet().switches();
    long[] guids = switches.stream().mapToLong(SubnetNode::guid).toArray();
    List<Optional<Lft>> held =
        isPlanned ? switches.stream().map(sweep.master()::tableOf).toList() : List.of();
    SwitchGraph cabled = isPlanned ? graph(port -> true) : graph;
    long entryNs = sweep.master().isNew() ? NS_PER_TABLE_ENTRY : NS_PER_REVISED_ENTRY;
    clock.compute(
        FIXED_NS + entryNs * graph.switchCount() * graph.topLid(),
        () -> {
          RouteHistory history = route.apply(graph, guids);
          RoutingResult result = history.routes();
          boolean isAdaptive = sweep.settings().isAdaptive();
          Optional<List<PortGroups>> groups =
              isAdaptive ? PortGrouping.of(graph, result.tables()) : Optional.empty();
          return new Outcome(
              history,
              !held.isEmpty(),
              held.isEmpty() ? List.of() : stages(cabled, held, result.tables()),
              groups,
              isAdaptive && groups.isEmpty() ? result.withWarning(NO_SAFE_GROUPS) : result);
        },
        then);
  }

  /** A switch whose table is unknown gets its new one in the first stage. */
  private static List<Supplier<RoutingPlan>> stages(
      SwitchGraph graph, List<Optional<Lft>> held, RoutingPlan wanted) {
    return RouteTransition.stages(
        graph,
        IntStream.range(0, held.size())
            .mapToObj(sw -> held.get(sw).orElse(wanted.lft(sw)))
            .toList(),
        wanted);
  }

  private SwitchGraph graph(Predicate<SubnetPort> isUsed) {
    SubnetGraph numbers = new SubnetGraph(sweep.subnet().switches());
    SwitchGraph.Builder graph = numbers.graph(isUsed);
    for (SubnetPort port : sweep.subnet().endPorts()) {
      addresses
          .of(port)
          .flatMap(
              at -> numbers.destination(port, at.lid(), at.lmc(), port.node().carriesTraffic()))
          .ifPresent(graph::add);
    }
    return graph.build();
  }
}
