package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.PortGroups;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Predicts how a {@link RouteHistory} would repair some tables after failures. Thread-safe. */
public final class RepairForecast {
  /** The host-to-host routes that leave by a port. The switch is negative if there are none. */
  public record Load(long routes, int sw, int port) {}

  /** Which routes a prediction must have right. */
  public enum Extent {
    ALL_ROUTES,
    /**
     * Those from hosts to the base LIDs of hosts. Other entries may be left broken, and no port
     * groups can be made.
     */
    BETWEEN_HOSTS
  }

  /** Repaired tables, and the host-to-host routes that they put on each link. */
  public static final class Routes {
    private final RouteRepair repair;
    private final ChannelLoads traffic;

    /** As changes to the tables that there are while nothing is lost. */
    private final TablesUnderRepair tables;

    private Routes(RouteRepair repair, TablesUnderRepair tables) {
      this.repair = repair;
      this.tables = tables;
      traffic = repair.traffic();
    }

    public SwitchGraph graph() {
      return tables.layout.graph;
    }

    public int port(int sw, int lid) {
      return tables.port(sw, lid);
    }

    /** The output ports by switch, then by LID, for reading in inner loops. Made on each call. */
    public byte[][] toTables() {
      return tables.toTables();
    }

    /** The switches that send a LID elsewhere than while nothing is lost. */
    public IntList movedAt(int lid) {
      return tables.changedAt(lid);
    }

    /** How many leave by a port for another switch. */
    public long leaving(int sw, int port) {
      int channel = tables.channels.leavingIfAny(sw, port);
      return channel < 0 ? 0 : traffic.on(channel);
    }

    /** Computes the port groups that a manager would add, by switch, if any are safe. */
    public Optional<List<PortGroups>> groups() {
      return PortGrouping.of(graph(), repair.routes().tables());
    }

    public Load busiest() {
      return traffic.busiestChannel();
    }
  }

  /** The tables as found, with a way for each entry that led nowhere. */
  private final RouteRepair mending;

  private final RoutedGraph base;
  private final long mended;
  private final BiFunction<IdentifiedGraph, Extent, Routes> rerouting;

  /**
   * The engine is run once, to learn which ranking it would have chosen.
   *
   * @param areGiven whether the tables are known to be {@link GivenRoutes}, as are those that obey
   *     no ranking
   */
  public RepairForecast(
      SwitchGraph graph, RoutingPlan found, RoutingEngine engine, boolean areGiven) {
    long[] numbers = LongStream.range(0, graph.switchCount()).toArray();
    IdentifiedGraph layout = new IdentifiedGraph(graph, numbers);
    TableAdoption adoption = new TableAdoption(layout, found);
    Optional<Ranking> preferred =
        areGiven ? Optional.empty() : engine.route(graph).tables().ranking();
    Optional<Ranking> obeyed = preferred.flatMap(adoption::rankingLike);
    mending = adoption.mend(obeyed);
    base =
        new RoutedGraph(
            layout, new RoutingResult(mending.routes().tables().withColumns(), "", "", List.of()));
    mended = IntStream.range(0, numbers.length).mapToLong(sw -> differences(found, sw)).sum();
    if (obeyed.isPresent()) {
      rerouting = this::shrunkTo;
    } else if (areGiven || preferred.isPresent()) {
      rerouting =
          following(
              new GivenRoutes(
                  graph,
                  numbers,
                  IntStream.range(0, numbers.length).mapToObj(found::lft).toList()));
    } else {
      rerouting =
          (part, extent) ->
              routesOf(new TableAdoption(part, afresh(engine, part.graph)).mend(Optional.empty()));
    }
  }

  /** The routes while nothing is lost. */
  public Routes routes() {
    return routesOf(mending);
  }

  /** How many entries led nowhere, and had to be repaired before anything was lost. */
  public long mended() {
    return mended;
  }

  /**
   * The routes of what is left, in its own numbering.
   *
   * @param former by switch of {@code rest}: its number in the whole, which identifies it as a GUID
   *     would
   */
  public Routes routesIn(SwitchGraph rest, int[] former, Extent extent) {
    return rerouting.apply(
        new IdentifiedGraph(rest, Arrays.stream(former).asLongStream().toArray()), extent);
  }

  private Routes shrunkTo(IdentifiedGraph part, Extent extent) {
    RouteRepair repair = mending.shrunkTo(part, base, extent);
    return new Routes(repair, repair.traffic().draft());
  }

  /** For a repair that did not start from the {@link #base}. */
  private Routes routesOf(RouteRepair repair) {
    TablesUnderRepair repaired = repair.traffic().draft();
    TablesUnderRepair tables = new TablesUnderRepair(repaired.layout, base.layout(), base.tables());
    tables.setAll(repaired.toTables());
    return new Routes(repair, tables);
  }

  private BiFunction<IdentifiedGraph, Extent, Routes> following(GivenRoutes given) {
    RoutedGraph safe = given.safePart();
    return (part, extent) ->
        given.fit(part)
            ? shrunkTo(part, extent)
            : routesOf(new RouteRepair(part, safe, given.routed));
  }

  /** A plug-in has no ranking to repair by, and need not be thread-safe. */
  private synchronized RoutingPlan afresh(RoutingEngine engine, SwitchGraph graph) {
    return engine.route(graph).tables();
  }

  private long differences(RoutingPlan found, int sw) {
    byte[] before = found.table(sw);
    byte[] after = base.tables().table(sw);
    return Arrays.equals(before, after)
        ? 0
        : IntStream.range(0, after.length)
            .filter(
                lid ->
                    base.layout().home(lid) != SwitchGraph.NO_SWITCH && before[lid] != after[lid])
            .count();
  }
}
