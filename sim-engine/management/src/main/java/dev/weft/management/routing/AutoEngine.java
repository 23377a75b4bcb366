package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import java.util.List;
import java.util.Optional;

/**
 * Complete, loop-free and balanced routes for any fabric. It tries ever costlier methods, and stops
 * at the first whose busiest link is close to what no routes could beat.
 */
final class AutoEngine implements RoutingEngine {
  /** How far above the lower bound the busiest link may be for the work to stop early. */
  private static final double CLOSE_ENOUGH = 1.05;

  /** The same, where going on would take seconds. */
  private static final double TOLERABLE = 1.25;

  @Override
  public String name() {
    return "auto";
  }

  @Override
  public RoutingResult route(SwitchGraph graph) {
    ChannelIndex channels = new ChannelIndex(graph);
    return closedForm(channels)
        .orElseGet(
            () -> new RoutingResult(balance(channels), name(), "balanced up/down", List.of()));
  }

  private Optional<RoutingResult> closedForm(ChannelIndex channels) {
    RegularTree tree;
    try {
      tree = new RegularTree(channels);
    } catch (RegularTree.IrregularException e) {
      return Optional.empty();
    }
    if (FatTreeRoutes.excess(channels, tree) > CLOSE_ENOUGH) {
      return Optional.empty();
    }
    RoutingPlan tables = FatTreeRoutes.route(channels, tree);
    return Optional.of(new RoutingResult(tables, name(), FatTreeEngine.method(tree), List.of()));
  }

  private static RoutingPlan balance(ChannelIndex channels) {
    double bound = LowerBound.busiestLink(channels);
    double goal = CLOSE_ENOUGH * bound;
    Ranking natural = Ranking.byHeight(channels);
    BalancedRoutes first = new BalancedRoutes(channels, natural, goal);
    if (first.busiest() <= goal
        || (first.busiest() <= TOLERABLE * bound && RankingSearch.isCostly(channels))) {
      return first.tables;
    }
    Ranking found = RankingSearch.improve(channels, natural);
    if (found == natural) {
      return first.tables;
    }
    BalancedRoutes second = new BalancedRoutes(channels, found, goal);
    return second.busiest() < first.busiest() ? second.tables : first.tables;
  }
}
