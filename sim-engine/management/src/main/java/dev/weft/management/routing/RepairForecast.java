package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.PortGroups;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Predicts how a {@link RouteHistory} would repair some tables after failures. Thread-safe. */
public final class RepairForecast {
  /** The host-to-host routes that leave by a port. The switch is negative if there are none. */
  public record Load(long routes, int sw, int port) {}

  /** Repaired tables, and the host-to-host routes that they put on each link. */
  public static final class Routes {
    private final RouteRepair repair;
    private final ChannelLoads traffic;
    private final TablesUnderRepair tables;

    private Routes(RouteRepair repair) {
      this.repair = repair;
      traffic = repair.traffic();
      tables = traffic.draft();
    }

    public SwitchGraph graph() {
      return tables.layout.graph;
    }

    /** A switch's output port by LID. For reading in inner loops; not a copy. */
    public byte[] table(int sw) {
      return tables.table(sw);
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
  private final Function<IdentifiedGraph, RouteRepair> rerouting;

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
    base = new RoutedGraph(layout, mending.routes());
    mended = graph.destinations().stream().mapToLong(to -> differences(found, to)).sum();
    if (obeyed.isPresent()) {
      rerouting = part -> mending.shrunkTo(part, base);
    } else if (areGiven || preferred.isPresent()) {
      rerouting =
          following(
              new GivenRoutes(
                  graph,
                  numbers,
                  IntStream.range(0, numbers.length).mapToObj(found::lft).toList()));
    } else {
      rerouting =
          part -> new TableAdoption(part, afresh(engine, part.graph)).mend(Optional.empty());
    }
  }

  /** The routes while nothing is lost. */
  public Routes routes() {
    return new Routes(mending);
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
  public Routes routesIn(SwitchGraph rest, int[] former) {
    return new Routes(
        rerouting.apply(new IdentifiedGraph(rest, Arrays.stream(former).asLongStream().toArray())));
  }

  private Function<IdentifiedGraph, RouteRepair> following(GivenRoutes given) {
    RoutedGraph safe = given.safePart();
    return part ->
        given.fit(part) ? mending.shrunkTo(part, base) : new RouteRepair(part, safe, given.routed);
  }

  /** A plug-in has no ranking to repair by, and need not be thread-safe. */
  private synchronized RoutingPlan afresh(RoutingEngine engine, SwitchGraph graph) {
    return engine.route(graph).tables();
  }

  private long differences(RoutingPlan found, Destination to) {
    long count = 0;
    for (int sw = 0; sw < base.layout().graph.switchCount(); sw++) {
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        count += found.port(sw, lid) == base.tables().port(sw, lid) ? 0 : 1;
      }
    }
    return count;
  }
}
