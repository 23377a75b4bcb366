package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Routes one subnet again and again as it changes, and moves as few routes as it can. Immutable, so
 * safe to use on a worker thread.
 */
public final class RouteHistory {
  /** With no greater share of entries to go by, there is more to route than to repair. */
  private static final double LEAST_OVERLAP = 0.5;

  /** How far the busiest link of a grown subnet may be above what the engine would achieve. */
  private static final double TOLERABLE = 1.25;

  private final RoutingEngine engine;
  private final @Nullable GivenRoutes given;

  /**
   * The subnet when it last had anything new, so that all later ones are parts of it. Routes go
   * back to these as links return, which keeps the damage of one repair from adding to that of the
   * next.
   */
  private final RoutedGraph whole;

  private final RoutedGraph latest;

  private RouteHistory(
      RoutingEngine engine, @Nullable GivenRoutes given, RoutedGraph whole, RoutedGraph latest) {
    this.given = given;
    this.engine = engine;
    this.whole = whole;
    this.latest = latest;
  }

  /** The history of a subnet that has had no switch so far. */
  public static RouteHistory empty(RoutingEngine engine) {
    RoutedGraph nothing =
        new RoutedGraph(
            new IdentifiedGraph(new SwitchGraph.Builder().build(), new long[0]),
            new RoutingResult(new RoutingPlan(0, 0), engine.name(), "nothing to route", List.of()));
    return new RouteHistory(engine, null, nothing, nothing);
  }

  /** A history that uses these tables while they fit the subnet, and repairs them otherwise. */
  public static RouteHistory following(GivenRoutes given, RoutingEngine engine) {
    return new RouteHistory(engine, given, given.routed, given.routed);
  }

  /**
   * A history that begins with the tables that another manager left, and changes no more of them
   * than it must.
   *
   * @param held by switch
   * @param mayLoop whether credit loops are known to do no more harm than they did. Otherwise the
   *     paths may have had service levels that broke the loops, and no longer will.
   */
  public static RouteHistory inheriting(
      RoutingEngine engine,
      SwitchGraph graph,
      long[] switchGuids,
      List<Lft> held,
      boolean mayLoop) {
    GivenRoutes given =
        new GivenRoutes(graph, switchGuids, held, "kept", "as the switches held them");
    IdentifiedGraph layout = given.routed.layout();
    RoutingPlan found = given.routed.tables();
    RouteHistory own = empty(engine).route(graph, switchGuids);
    TableAdoption adoption = new TableAdoption(layout, found);
    double lost = adoption.lostShare();
    if (lost > LEAST_OVERLAP || hasSameEntries(found, own.latest.tables(), graph)) {
      return own;
    }
    if (lost == 0
        && (mayLoop || own.latest.tables().ranking().flatMap(adoption::rankingLike).isPresent())) {
      return following(given, engine).route(graph, switchGuids);
    }
    return own.startingOver(
        new RoutedGraph(layout, new RouteRepair(layout, given.safePart(), given.routed).routes()));
  }

  private static boolean hasSameEntries(RoutingPlan one, RoutingPlan other, SwitchGraph graph) {
    return IntStream.range(0, graph.switchCount())
        .allMatch(sw -> Arrays.equals(one.table(sw), other.table(sw)));
  }

  /**
   * The history with one more state of the subnet. Earlier tables are never changed, and a repair
   * shares with the latest ones the array of each switch that it leaves alone.
   *
   * @param switchGuids what identifies each switch, as numbers differ from one graph to the next
   */
  public RouteHistory route(SwitchGraph graph, long[] switchGuids) {
    IdentifiedGraph layout = new IdentifiedGraph(graph, switchGuids);
    if (given != null && given.fit(layout)) {
      return new RouteHistory(engine, given, given.routed, given.on(layout));
    }
    return given != null && whole.equals(given.routed)
        ? new RouteHistory(engine, given, given.safePart(), latest).adaptTo(layout)
        : adaptTo(layout);
  }

  private RouteHistory adaptTo(IdentifiedGraph layout) {
    if (whole.tables().ranking().isEmpty()) {
      return startingOver(new RoutedGraph(layout, engine.route(layout.graph)));
    }
    double overlap = layout.overlap(whole.layout());
    if (overlap <= LEAST_OVERLAP) {
      return startingOver(afresh(layout, "for a mostly new subnet"));
    }
    boolean isDecline =
        !layout.hasLinksNotIn(latest.layout()) && whole.layout().hasLinksNotIn(layout);
    RouteRepair repair =
        new RouteRepair(
            layout, isDecline && latest.tables().ranking().isPresent() ? latest : whole, latest);
    RoutedGraph repaired = new RoutedGraph(layout, repair.routes());
    boolean hasGrown = overlap < 1 || layout.hasLinksNotIn(whole.layout());
    return hasGrown
        ? startingOver(balanced(repair, repaired))
        : new RouteHistory(engine, given, whole, repaired);
  }

  /** The latest tables, in the numbering of the latest graph. */
  public RoutingResult routes() {
    return latest.routes();
  }

  /** The repaired tables, unless the engine does much better. */
  private RoutedGraph balanced(RouteRepair repair, RoutedGraph repaired) {
    if (repair.busiest() <= TOLERABLE * repair.lowerBound()) {
      return repaired;
    }
    IdentifiedGraph layout = repaired.layout();
    RoutedGraph fresh = afresh(layout, "for balance");
    long achievable =
        new ChannelLoads(new TablesUnderRepair(layout, layout, fresh.tables())).busiest();
    return repair.busiest() <= TOLERABLE * achievable ? repaired : fresh;
  }

  private RoutedGraph afresh(IdentifiedGraph layout, String reason) {
    RoutingResult routes = engine.route(layout.graph);
    String method = "routed afresh " + reason + ": " + routes.method();
    return new RoutedGraph(
        layout, new RoutingResult(routes.tables(), routes.engine(), method, routes.warnings()));
  }

  private RouteHistory startingOver(RoutedGraph routed) {
    return new RouteHistory(engine, given, routed, routed);
  }
}
