package dev.weft.management.routing;

import dev.weft.api.routing.Router;
import dev.weft.api.routing.RoutingTask;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.List;
import java.util.stream.IntStream;

/** A user's {@link Router} as an engine. It can write only routes that lead along real links. */
record PluggedEngine(Router router) implements RoutingEngine {
  private record Task(
      SwitchGraph graph,
      RoutingPlan tables,
      List<List<RoutingTask.Hop>> hops,
      List<RoutingTask.Target> targets)
      implements RoutingTask {
    @Override
    public int switchCount() {
      return graph.switchCount();
    }

    @Override
    public List<Hop> hopsFrom(int sw) {
      return hops.get(sw);
    }

    @Override
    public void forward(int sw, Target target, Hop hop) {
      if (hop.port() < 1
          || hop.port() > graph.portCount(sw)
          || hop.peer() < 0
          || graph.peer(sw, hop.port()) != hop.peer()) {
        throw new IllegalArgumentException("switch " + sw + " has no " + hop);
      }
      if (sw == target.home()) {
        throw new IllegalArgumentException("switch " + sw + " is the home of LID " + target.lid());
      }
      tables.set(sw, target.lid(), hop.port());
    }
  }

  @Override
  public String name() {
    return router.name();
  }

  @Override
  public RoutingResult route(SwitchGraph graph) {
    RoutingPlan tables = new RoutingPlan(graph.switchCount(), graph.topLid());
    graph.destinations().forEach(tables::deliver);
    List<RoutingTask.Target> targets =
        graph.destinations().stream()
            .flatMap(
                to ->
                    IntStream.range(to.lid(), to.lid() + to.lidCount())
                        .mapToObj(lid -> new RoutingTask.Target(lid, to.home(), to.isHost())))
            .toList();
    List<List<RoutingTask.Hop>> hops =
        IntStream.range(0, graph.switchCount()).mapToObj(sw -> hops(graph, sw)).toList();
    try {
      router.route(new Task(graph, tables, hops, targets));
    } catch (RuntimeException | LinkageError e) {
      InputException failure =
          new InputException(
              Location.of(router.getClass().getName()),
              "the routing engine '" + name() + "' failed: " + e);
      failure.initCause(e);
      throw failure;
    }
    long missing = 0;
    for (int sw = 0; sw < graph.switchCount(); sw++) {
      for (RoutingTask.Target target : targets) {
        missing += tables.port(sw, target.lid()) == Lft.NO_ROUTE ? 1 : 0;
      }
    }
    return new RoutingResult(
        tables,
        name(),
        "a plug-in",
        missing == 0
            ? List.of()
            : List.of(name() + " left " + missing + " table entries without a route"));
  }

  private static List<RoutingTask.Hop> hops(SwitchGraph graph, int sw) {
    return IntStream.rangeClosed(1, graph.portCount(sw))
        .filter(port -> graph.peer(sw, port) != SwitchGraph.NO_SWITCH && graph.peer(sw, port) != sw)
        .mapToObj(port -> new RoutingTask.Hop(port, graph.peer(sw, port)))
        .toList();
  }
}
