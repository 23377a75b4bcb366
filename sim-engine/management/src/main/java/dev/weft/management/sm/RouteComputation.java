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
import dev.weft.management.routing.RouteHistory;
import dev.weft.management.routing.RoutingEngine;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The stage that runs the routing engine, off the management thread. */
final class RouteComputation {
  // What routing costs in simulated time, whichever engine does it on whatever machine.
  private static final long FIXED_NS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long NS_PER_TABLE_ENTRY = 10;
  private static final long NS_PER_REVISED_ENTRY = 1;

  private RouteComputation() {}

  /** The tables that {@code then} gets are in the order of {@link Subnet#switches()}. */
  static void run(
      SweepContext sweep, LidAssignment addresses, Clock clock, Consumer<RouteHistory> then) {
    MasterState master = sweep.master();
    if (!master.isNew()
        || !sweep.settings().takeover().keeps(TakeoverRules.Setting.ROUTING)
        || sweep.inheritance().ports().isEmpty()) {
      compute(sweep, addresses, clock, master.routes()::route, then);
      return;
    }
    boolean mayLoop = sweep.inheritance().sa().isPresent();
    SwitchTables.readLfts(
        sweep.smp(),
        sweep.subnet(),
        sweep.progress(),
        node -> {},
        held -> {
          // A table that is incomplete is read again as it is written, which reports the failure.
          master.assumeTables(held.stream().filter(SwitchTables::isUnicastComplete).toList());
          List<Lft> tables = held.stream().map(SwitchTables::lft).toList();
          RoutingEngine engine = sweep.settings().routing();
          BiFunction<SwitchGraph, long[], RouteHistory> inherit =
              (graph, guids) -> RouteHistory.inheriting(engine, graph, guids, tables, mayLoop);
          compute(sweep, addresses, clock, inherit, then);
        });
  }

  private static void compute(
      SweepContext sweep,
      LidAssignment addresses,
      Clock clock,
      BiFunction<SwitchGraph, long[], RouteHistory> route,
      Consumer<RouteHistory> then) {
    sweep.progress().report("Routing", 0, Progress.UNKNOWN_TOTAL);
    SwitchGraph graph = graph(sweep.subnet(), addresses);
    long[] guids = sweep.subnet().switches().stream().mapToLong(SubnetNode::guid).toArray();
    long entryNs = sweep.master().isNew() ? NS_PER_TABLE_ENTRY : NS_PER_REVISED_ENTRY;
    clock.compute(
        FIXED_NS + entryNs * graph.switchCount() * graph.topLid(),
        () -> route.apply(graph, guids),
        then);
  }

  private static SwitchGraph graph(Subnet subnet, LidAssignment addresses) {
    SubnetGraph numbers = new SubnetGraph(subnet.switches());
    SwitchGraph.Builder graph = numbers.graph();
    for (SubnetPort port : subnet.endPorts()) {

      addresses
          .of(port)
          .flatMap(
              at -> numbers.destination(port, at.lid(), at.lmc(), port.node().carriesTraffic()))
          .ifPresent(graph::add);
    }
    return graph.build();
  }
}
