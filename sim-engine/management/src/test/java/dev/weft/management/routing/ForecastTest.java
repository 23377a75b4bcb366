package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.routing.RepairForecast.Extent;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ForecastTest {
  @Property(tries = 300, seed = "1")
  void itPredictsTheLoadOfTheHistorysOwnRepair(@ForAll long seed, @ForAll boolean areGiven) {
    Random random = new Random(seed);
    SwitchGraph whole =
        (random.nextBoolean() ? Fabrics.tangle(random) : Fabrics.regularTree(random))
            .graph(0, random.nextInt(2));
    RoutingEngine engine =
        RoutingEngines.named(RoutingEngines.names().get(random.nextInt(4))).orElseThrow();
    long[] guids = LongStream.range(0, whole.switchCount()).toArray();
    RoutingPlan tables = engine.route(whole).tables();
    RouteHistory history =
        (areGiven
                ? RouteHistory.following(
                    new GivenRoutes(
                        whole,
                        guids,
                        IntStream.range(0, guids.length).mapToObj(tables::lft).toList()),
                    engine)
                : RouteHistory.empty(engine))
            .route(whole, guids);

    RepairForecast forecast = new RepairForecast(whole, tables, engine, areGiven);
    assertThat(forecast.mended()).isZero();
    assertThat(forecast.routes().busiest().routes()).isEqualTo(busiest(whole, tables));

    int dead = random.nextInt(2 * guids.length);
    int[] former =
        IntStream.range(0, guids.length).filter(sw -> sw != dead || guids.length == 1).toArray();
    SwitchGraph rest = damaged(whole, former, random);
    RoutingResult repaired =
        history.route(rest, Arrays.stream(former).asLongStream().toArray()).routes();
    RepairForecast.Routes predicted = forecast.routesIn(rest, former, Extent.ALL_ROUTES);
    assertThat(predicted.busiest().routes()).isEqualTo(busiest(rest, repaired.tables()));
    for (int lid : rest.destinations().stream().mapToInt(Destination::lid).toArray()) {
      assertThat(predicted.movedAt(lid).toIntArray())
          .containsExactly(
              IntStream.range(0, former.length)
                  .filter(sw -> repaired.tables().port(sw, lid) != tables.port(former[sw], lid))
                  .toArray());
    }
    assertSameBetweenHosts(forecast.routesIn(rest, former, Extent.BETWEEN_HOSTS), predicted);
  }

  private static void assertSameBetweenHosts(
      RepairForecast.Routes some, RepairForecast.Routes all) {
    SwitchGraph graph = all.graph();
    List<Destination> hosts = graph.destinations().stream().filter(Destination::isHost).toList();
    int[] leaves = hosts.stream().mapToInt(Destination::home).distinct().toArray();
    assertThat(some.busiest()).isEqualTo(all.busiest());
    for (Destination to : hosts) {
      assertThat(some.movedAt(to.lid()).isEmpty()).isEqualTo(all.movedAt(to.lid()).isEmpty());
      for (int leaf : leaves) {
        assertThat(ports(some, leaf, to)).isEqualTo(ports(all, leaf, to));
      }
    }
  }

  private static List<Integer> ports(RepairForecast.Routes routes, int from, Destination to) {
    return IntStream.iterate(
            from,
            sw -> sw != to.home() && routes.port(sw, to.lid()) != Lft.NO_ROUTE,
            sw -> routes.graph().peer(sw, routes.port(sw, to.lid())))
        .mapToObj(sw -> routes.port(sw, to.lid()))
        .toList();
  }

  @Property(tries = 200, seed = "3")
  void aRepairThatLooksOnlyWhereItPrunedMissesNoGap(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph whole =
        (random.nextBoolean() ? Fabrics.tangle(random) : Fabrics.regularTree(random)).graph();
    int[] all = IntStream.range(0, whole.switchCount()).toArray();
    RoutedGraph base = new RoutedGraph(new IdentifiedGraph(whole), new AutoEngine().route(whole));
    SwitchGraph rest = whole;
    for (int loss = 0; loss < 3; loss++) {
      rest = damaged(rest, all, random);
      IdentifiedGraph layout = new IdentifiedGraph(rest);
      RoutedGraph doubted = RoutedGraph.withGaps(base.layout(), base.routes());
      RoutingPlan searched = new RouteRepair(layout, doubted, base).routes().tables();
      base = new RoutedGraph(layout, new RouteRepair(layout, base, base).routes());
      for (int sw : all) {
        assertThat(base.tables().table(sw)).isEqualTo(searched.table(sw));
      }
    }
  }

  @Property(tries = 30, seed = "4")
  void twinLeavesAreCountedAsIfEachWereFollowed(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph whole = Fabrics.tree(6, 3).graph(0, random.nextInt(2));
    RoutedGraph base = new RoutedGraph(new IdentifiedGraph(whole), new AutoEngine().route(whole));
    SwitchGraph rest = damaged(whole, IntStream.range(0, whole.switchCount()).toArray(), random);
    TablesUnderRepair pruned =
        new TablesUnderRepair(new IdentifiedGraph(rest), base.layout(), base.tables());
    RoutePruning.run(pruned, base, lid -> true);

    ChannelLoads loads = new ChannelLoads(pruned);

    ChannelIndex channels = pruned.channels;
    assertThat(IntStream.range(0, channels.count()).mapToLong(loads::on).toArray())
        .isEqualTo(RouteCounter.count(pruned, channels.hosts, channels.baseLidsOfHosts()));
  }

  @Property(tries = 200, seed = "2")
  void tablesWithAnyFaultAreMendedFirst(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph graph = Fabrics.tangle(random).graph();
    RoutingEngine engine = new AutoEngine();
    RoutingPlan tables = engine.route(graph).tables();
    for (int fault = random.nextInt(40); fault > 0; fault--) {
      tables.set(
          random.nextInt(graph.switchCount()),
          1 + random.nextInt(graph.topLid()),
          random.nextInt(8));
    }
    tables.set(0, 1, Lft.NO_ROUTE);
    int[] all = IntStream.range(0, graph.switchCount()).toArray();

    RepairForecast forecast = new RepairForecast(graph, tables, engine, false);

    assertThat(forecast.mended()).isPositive();
    assertThat(forecast.routesIn(graph, all, Extent.ALL_ROUTES).busiest())
        .isEqualTo(forecast.routes().busiest());
    RoutingPlan mended =
        new TableAdoption(
                new IdentifiedGraph(graph, Arrays.stream(all).asLongStream().toArray()), tables)
            .mend(Optional.empty())
            .routes()
            .tables();
    assertThat(new RepairForecast(graph, mended, engine, true))
        .returns(0L, RepairForecast::mended)
        .returns((long) busiest(graph, mended), sound -> sound.routes().busiest().routes());
  }

  /** Only these switches, less a tenth of their links and end nodes. */
  private static SwitchGraph damaged(SwitchGraph whole, int[] former, Random random) {
    SwitchGraph.Builder rest = new SwitchGraph.Builder();
    Arrays.stream(former).forEach(sw -> rest.addSwitch(whole.portCount(sw)));
    for (int sw = 0; sw < former.length; sw++) {
      for (int port = 1; port <= whole.portCount(former[sw]); port++) {
        int peer = Arrays.binarySearch(former, whole.peer(former[sw], port));
        if (peer > sw && random.nextInt(10) > 0) {
          rest.link(sw, port, peer, whole.peerPort(former[sw], port));
        }
      }
    }
    for (Destination to : whole.destinations()) {
      int home = Arrays.binarySearch(former, to.home());
      if (home >= 0 && (to.port() == 0 || random.nextInt(10) > 0)) {
        rest.add(new Destination(to.lid(), to.lmc(), home, to.port(), to.isHost()));
      }
    }
    return rest.build();
  }

  /** By walking every route, which shares nothing with the counting under test. */
  private static int busiest(SwitchGraph graph, RoutingPlan tables) {
    Map<Integer, Integer> loads = new HashMap<>(Map.of(0, 0));
    List<Destination> hosts = graph.destinations().stream().filter(Destination::isHost).toList();
    for (Destination from : hosts) {
      for (Destination to : hosts) {
        for (int sw = from.home();
            sw != to.home() && tables.port(sw, to.lid()) != Lft.NO_ROUTE;
            sw = graph.peer(sw, tables.port(sw, to.lid()))) {
          loads.merge(sw << 8 | tables.port(sw, to.lid()), 1, Integer::sum);
        }
      }
    }
    return Collections.max(loads.values());
  }
}
