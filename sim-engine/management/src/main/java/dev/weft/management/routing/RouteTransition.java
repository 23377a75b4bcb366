package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The tables to write on the way from the ones that the switches hold to new ones, so that packets
 * between hosts arrive all the while, and meet no credit loop.
 *
 * <p>{@link TableStages} lead safely from one set of routes to another that obeys the same {@link
 * Ranking}. Where the ranking changes, it does so in small steps. Before each, the routes that it
 * would forbid move to ways that both rankings allow.
 */
public final class RouteTransition {
  private final ChannelIndex channels;
  private final IdentifiedGraph layout;
  private final List<Supplier<RoutingPlan>> stages = new ArrayList<>();

  /** What the switches hold after the stages so far. */
  private RoutingPlan tables;

  private RouteTransition(SwitchGraph graph, List<Lft> held) {
    channels = new ChannelIndex(graph);
    layout = new IdentifiedGraph(graph);
    tables = new RoutingPlan(graph.switchCount(), graph.topLid());
    for (int sw = 0; sw < held.size(); sw++) {
      for (int lid = 0; lid <= graph.topLid(); lid++) {
        tables.set(sw, lid, held.get(sw).port(lid));
      }
    }
  }

  /**
   * The stages before the new tables themselves. Each is made when it is asked for, and within one
   * the switches may be written in any order.
   *
   * @param graph has the links of both the old and the new routes
   * @param held by switch
   */
  public static List<Supplier<RoutingPlan>> stages(
      SwitchGraph graph, List<Lft> held, RoutingPlan wanted) {
    RouteTransition transition = new RouteTransition(graph, held);
    wanted.ranking().filter(goal -> !goal.isFlat()).ifPresent(transition::changeRanking);
    List<Supplier<RoutingPlan>> last =
        TableStages.between(transition.channels, transition.tables, wanted);
    transition.stages.addAll(last.subList(0, Math.max(0, last.size() - 1)));
    return transition.stages;
  }

  private void changeRanking(Ranking goal) {
    Optional<RoutingPlan> ranked =
        ranked(new TableAdoption(layout, tables), goal)
            .or(() -> ranked(TableAdoption.betweenHosts(channels, tables), goal));
    if (ranked.isEmpty()) {
      return;
    }
    moveTo(ranked.get());
    Ranking now = tables.ranking().orElseThrow();
    while (!forbiddenLids(goal).isEmpty()) {
      Ranking next = now.stepTowards(channels, goal);
      makeLegal(now, next);
      now = next;
    }
  }

  /** Complete tables that keep these routes, if those obey any ranking. */
  private static Optional<RoutingPlan> ranked(TableAdoption adoption, Ranking preferred) {
    return adoption
        .rankingLike(preferred)
        .map(obeyed -> adoption.mend(Optional.of(obeyed)).routes().tables());
  }

  private void makeLegal(Ranking now, Ranking next) {
    BitSet forbidden = forbiddenLids(next);
    if (forbidden.isEmpty()) {
      return;
    }
    RoutedGraph base =
        RoutedGraph.withGaps(layout, new RoutingResult(tables.obeying(now), "", "", List.of()));
    SwitchGraph shared =
        layout.graph.keeping(
            (sw, port) -> now.agreesWith(next, channels, sw, layout.graph.peer(sw, port)));
    RoutingPlan detours =
        new RouteRepair(new IdentifiedGraph(shared), base, base).routes().tables();
    RoutingPlan legal = new RoutingPlan(channels.switchCount, channels.topLid());
    for (int sw = 0; sw < channels.switchCount; sw++) {
      for (int lid = 0; lid <= channels.topLid(); lid++) {
        legal.set(sw, lid, (forbidden.get(lid) ? detours : tables).port(sw, lid));
      }
    }
    moveTo(legal.obeying(now));
  }

  private BitSet forbiddenLids(Ranking ranking) {
    BitSet lids = new BitSet();
    for (int sw = 0; sw < channels.switchCount; sw++) {
      for (int lid = 0; lid <= channels.topLid(); lid++) {
        if (ranking.forbids(channels, tables, sw, lid)) {
          lids.set(lid);
        }
      }
    }
    return lids;
  }

  private void moveTo(RoutingPlan next) {
    stages.addAll(TableStages.between(channels, tables, next));
    tables = next;
  }
}
