package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every engine promises, on any fabric. */
class RoutingEnginesTest {
  static List<String> engines() {
    return RoutingEngines.names();
  }

  @Test
  void areFoundByName() {
    assertThat(engines()).containsExactly(RoutingEngines.DEFAULT, "minhop", "updn", "ftree");
    assertThat(RoutingEngines.named("UpDn").map(RoutingEngine::name)).contains("updn");
    assertThat(RoutingEngines.named("dfsssp")).isEmpty();
  }

  @Property(seed = "1")
  void routeAnyConnectedFabric(@ForAll long seed) {
    Random random = new Random(seed);
    assertAllSound(Fabrics.tangle(random).graph(0, random.nextInt(3)), 0);
  }

  @Property(seed = "1", tries = 40)
  void routeWhatIsLeftOfATree(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph graph =
        Fabrics.tree(4 + 2 * random.nextInt(2), 2 + random.nextInt(2))
            .hang(random.nextInt(4), random)
            .damage(random.nextInt(12), random.nextInt(3), random)
            .graph();
    assertAllSound(graph, pairsWithoutAPath(graph));
  }

  @Property(seed = "1")
  void routeEachPartOfADividedFabric(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph graph = Fabrics.tangle(random).damage(6, 1, random).graph();
    assertAllSound(graph, pairsWithoutAPath(graph));
  }

  @Property(seed = "1")
  void minHopTakesShortestPaths(@ForAll long seed) {
    SwitchGraph graph = Fabrics.tangle(new Random(seed)).graph();
    int[][] hops = hops(graph);
    List<Destination> hosts = graph.destinations().stream().filter(Destination::isHost).toList();
    long least =
        hosts.stream()
            .flatMapToLong(a -> hosts.stream().mapToLong(b -> hops[a.home()][b.home()]))
            .sum();
    assertThat(RouteVerdict.of("minhop", graph).hostHops()).isEqualTo(least);
  }

  @ParameterizedTest
  @ValueSource(strings = {"minhop", "updn"})
  void countingPortsGivesOpenSmsFigureOnATree(String engine) {
    assertThat(RouteVerdict.of(engine, Fabrics.tree(8, 3).graph()).busiestLink()).isEqualTo(448);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void acceptAFabricWithoutSwitches(String engine) {
    assertThat(route(engine, new Sketch(0).graph()).engine()).isIn(engine, "auto");
  }

  @ParameterizedTest
  @MethodSource("engines")
  void leaveUnusedLidsWithoutARoute(String engine) {
    SwitchGraph graph = Fabrics.tree(4, 3).graph(0, 2);
    RoutingPlan tables = route(engine, graph).tables();
    Set<Integer> used = new HashSet<>();
    graph.destinations().forEach(to -> lids(to).forEach(used::add));
    for (int sw = 0; sw < graph.switchCount(); sw++) {
      for (int lid = 0; lid < tables.table(sw).length; lid++) {
        assertThat(tables.port(sw, lid) != Lft.NO_ROUTE).isEqualTo(used.contains(lid));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void spreadAPortsLidsOverDifferentPaths(String engine) {
    Sketch tree = Fabrics.tree(8, 2);
    for (SwitchGraph graph : List.of(tree.graph(0, 2), tree.link(1, 2).graph(0, 2))) {
      RoutingPlan tables = route(engine, graph).tables();
      assertThat(graph.destinations())
          .filteredOn(to -> to.isHost() && to.home() != 0)
          .isNotEmpty()
          .allMatch(to -> lids(to).map(lid -> tables.port(0, lid)).distinct().count() == 4);
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void giveEqualTablesOnAnyNumberOfThreads(String engine) {
    Random random = new Random(1);
    for (Sketch sketch :
        List.of(
            Fabrics.tree(12, 3),
            Fabrics.tree(16, 3).damage(20, 0, random),
            Fabrics.directors(3, 6, 8, random))) {
      assertThat(tablesOn(4, engine, sketch.graph()))
          .isDeepEqualTo(tablesOn(1, engine, sketch.graph()));
    }
  }

  private static byte[][] tablesOn(int threads, String engine, SwitchGraph graph) {
    ForkJoinPool pool = new ForkJoinPool(threads);
    try {
      RoutingPlan tables = pool.submit(() -> route(engine, graph)).join().tables();
      return IntStream.range(0, graph.switchCount()).mapToObj(tables::table).toArray(byte[][]::new);
    } finally {
      pool.shutdown();
    }
  }

  private static void assertAllSound(SwitchGraph graph, long withoutAPath) {
    for (String engine : engines()) {
      RouteVerdict verdict = RouteVerdict.of(engine, graph);
      assertThat(verdict.lost()).as(engine).isEqualTo(withoutAPath);
      assertThat(verdict.creditLoop() && !engine.equals("minhop")).as(engine).isFalse();
    }
  }

  private static long pairsWithoutAPath(SwitchGraph graph) {
    long pairs = 0;
    for (int[] from : hops(graph)) {
      pairs += graph.destinations().stream().filter(to -> from[to.home()] >= from.length).count();
    }
    return pairs;
  }

  /** Floyd and Warshall's distances, with the number of switches standing for no path. */
  private static int[][] hops(SwitchGraph graph) {
    int size = graph.switchCount();
    int[][] hops = new int[size][size];
    for (int sw = 0; sw < size; sw++) {
      Arrays.fill(hops[sw], size);
      for (int port = 1; port <= graph.portCount(sw); port++) {
        if (graph.peer(sw, port) != SwitchGraph.NO_SWITCH) {
          hops[sw][graph.peer(sw, port)] = 1;
        }
      }
      hops[sw][sw] = 0;
    }
    for (int via = 0; via < size; via++) {
      for (int[] from : hops) {
        for (int to = 0; to < size; to++) {
          from[to] = Math.min(from[to], from[via] + hops[via][to]);
        }
      }
    }
    return hops;
  }

  private static IntStream lids(Destination to) {
    return IntStream.range(to.lid(), to.lid() + to.lidCount());
  }

  private static RoutingResult route(String engine, SwitchGraph graph) {
    return RoutingEngines.named(engine).orElseThrow().route(graph);
  }
}
