package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;

/**
 * What tables are worth, found by following every LID from every switch. It shares no code with the
 * engines.
 *
 * @param lost pairs of a switch and a LID whose route does not arrive
 * @param creditLoop whether routes to any LIDs, those of switches too, wait on each other in a
 *     cycle
 * @param busiestLink the most host-to-host routes, by base LID, on one direction of one link
 * @param hostHops the links between switches that those routes cross in all
 */
record RouteVerdict(long lost, boolean creditLoop, long busiestLink, long hostHops) {
  private static final int PORTS = 256;

  static RouteVerdict of(String engine, SwitchGraph graph) {
    return of(graph, RoutingEngines.named(engine).orElseThrow().route(graph).tables());
  }

  /** Whether every route arrives and none can deadlock. */
  boolean isSound() {
    return lost == 0 && !creditLoop;
  }

  static RouteVerdict of(SwitchGraph graph, RoutingPlan tables) {
    Walker walker = new Walker(graph, tables);
    long lost = 0;
    for (Destination to : graph.destinations()) {
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        for (int from = 0; from < graph.switchCount(); from++) {
          lost += walker.arrives(from, to, lid) ? 0 : 1;
        }
      }
    }
    return new RouteVerdict(
        lost,
        walker.foundCycle(),
        Arrays.stream(walker.load).max().orElse(0),
        Arrays.stream(walker.load).sum());
  }

  /** Knows a link by its sending end, {@code switch * PORTS + port}. */
  private static final class Walker {
    private final SwitchGraph graph;
    private final RoutingPlan tables;
    private final int[] hosts;
    private final long[] load;
    private final BitSet[] nextPorts;

    Walker(SwitchGraph graph, RoutingPlan tables) {
      this.graph = graph;
      this.tables = tables;
      hosts = new int[graph.switchCount()];
      graph.destinations().stream().filter(Destination::isHost).forEach(to -> hosts[to.home()]++);
      load = new long[graph.switchCount() * PORTS];
      nextPorts = new BitSet[load.length];
      Arrays.setAll(nextPorts, link -> new BitSet(0));
    }

    boolean arrives(int from, Destination to, int lid) {
      int routes = to.isHost() && lid == to.lid() ? hosts[from] : 0;
      int sw = from;
      int link = -1;
      for (int hops = 0; sw != to.home(); hops++) {
        int port = tables.port(sw, lid);
        if (hops > graph.switchCount()
            || port > graph.portCount(sw)
            || graph.peer(sw, port) == SwitchGraph.NO_SWITCH) {
          return false;
        }
        if (link >= 0) {
          nextPorts[link].set(port);
        }
        link = sw * PORTS + port;
        load[link] += routes;
        sw = graph.peer(sw, port);
      }
      return tables.port(sw, lid) == to.port();
    }

    /** Frees the links that nothing waits on, again and again. What is left holds a cycle. */
    boolean foundCycle() {
      int[] waiting = new int[load.length];
      for (int link = 0; link < waiting.length; link++) {
        for (int next : following(link)) {
          waiting[next]++;
        }
      }
      Deque<Integer> free = new ArrayDeque<>();
      for (int link = 0; link < waiting.length; link++) {
        if (waiting[link] == 0) {
          free.add(link);
        }
      }
      while (!free.isEmpty()) {
        for (int next : following(free.remove())) {
          if (--waiting[next] == 0) {
            free.add(next);
          }
        }
      }
      return Arrays.stream(waiting).anyMatch(count -> count > 0);
    }

    private int[] following(int link) {
      return nextPorts[link].stream()
          .map(port -> graph.peer(link / PORTS, link % PORTS) * PORTS + port)
          .toArray();
    }
  }
}
