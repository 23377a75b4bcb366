package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tables made elsewhere, which may have any fault, and the subnet that they were made for. */
public final class GivenRoutes {
  /** What OpenSM calls the engine that loads a dump. */
  private static final String ENGINE = "file";

  final RoutedGraph routed;

  /** The output port at a LID's home. */
  private final int[] lastHops;

  private final String engine;
  private final String method;

  /** {@code tables} are by switch, and may be of any length. */
  public GivenRoutes(SwitchGraph graph, long[] switchGuids, List<Lft> tables) {
    this(graph, switchGuids, tables, ENGINE, "the given tables");
  }

  /** Reports give their origin as {@code engine} and {@code method}. */
  GivenRoutes(
      SwitchGraph graph, long[] switchGuids, List<Lft> tables, String engine, String method) {
    this.engine = engine;
    this.method = method;
    routed = routed(new IdentifiedGraph(graph, switchGuids), tables::get);
    lastHops = new int[graph.topLid() + 1];
    graph
        .destinations()
        .forEach(to -> Arrays.fill(lastHops, to.lid(), to.lid() + to.lidCount(), to.port()));
  }

  /** Whether the switches are cabled as before and no LID is new or moved. Hosts may be absent. */
  boolean fit(IdentifiedGraph layout) {
    IdentifiedGraph given = routed.layout();
    return IntStream.range(0, layout.graph.switchCount())
            .allMatch(
                sw -> {
                  int there = layout.numberIn(given, sw);
                  return there != SwitchGraph.NO_SWITCH
                      && layout.linksNotIn(given, sw).isEmpty()
                      && given.linksNotIn(layout, there).isEmpty();
                })
        && layout.lidsNotIn(given).isEmpty()
        && layout.graph.destinations().stream().allMatch(to -> lastHops[to.lid()] == to.port());
  }

  /** The tables for a subnet that they {@link #fit}. */
  RoutedGraph on(IdentifiedGraph layout) {
    return routed(layout, sw -> new Lft(routed.tableOf(layout, sw)));
  }

  /**
   * What a repair can start from: the routes that arrive, and are legal for the ranking that suits
   * the most of them. Detours added to any others could close a credit loop.
   */
  RoutedGraph safePart() {
    SwitchGraph graph = routed.layout().graph;
    ChannelIndex channels = new ChannelIndex(graph);
    Ranking ranking = new TurnCounts(channels, routed.tables()).fewestForbidden();
    RoutingPlan safe = RoutingPlan.lastHops(channels, ranking);
    for (Destination to : graph.destinations()) {
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        copyLegalRoutes(channels, ranking.rank, to.home(), lid, safe);
      }
    }
    return RoutedGraph.withGaps(routed.layout(), new RoutingResult(safe, engine, "", List.of()));
  }

  /**
   * Walks a LID's routes backwards from its home, leaving out those that descend and then climb.
   */
  private void copyLegalRoutes(
      ChannelIndex channels, int[] rank, int home, int lid, RoutingPlan safe) {
    IntArrayList reached = IntArrayList.of(home);
    while (!reached.isEmpty()) {
      int sw = reached.popInt();
      boolean climbs =
          sw != home && rank[channels.target[channels.leaving(sw, safe.port(sw, lid))]] < rank[sw];
      for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
        int from = channels.target[c];
        int port = channels.port[channels.reverse[c]];
        if (from != home
            && routed.tables().port(from, lid) == port
            && !(climbs && rank[from] < rank[sw])) {
          safe.set(from, lid, port);
          reached.push(from);
        }
      }
    }
  }

  private RoutedGraph routed(IdentifiedGraph layout, IntFunction<Lft> tableOf) {
    SwitchGraph graph = layout.graph;
    RoutingPlan tables = new RoutingPlan(graph.switchCount(), graph.topLid());
    for (int sw = 0; sw < graph.switchCount(); sw++) {
      Lft given = tableOf.apply(sw);
      for (int lid = 0; lid <= graph.topLid(); lid++) {
        if (layout.home(lid) != SwitchGraph.NO_SWITCH) {
          tables.set(sw, lid, given.port(lid));
        }
      }
    }
    return RoutedGraph.withGaps(layout, new RoutingResult(tables, engine, method, List.of()));
  }
}
