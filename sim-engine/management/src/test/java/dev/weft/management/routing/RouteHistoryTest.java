package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.routing.Churn.View;
import dev.weft.topology.generate.Dragonfly;
import dev.weft.topology.generate.Torus;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What a history promises, whatever happens to the fabric. */
class RouteHistoryTest {
  @Property(seed = "1", tries = 60)
  void staysCompleteAndFreeOfLoops(@ForAll long seed) {
    Random random = new Random(seed);
    Churn fabric = anyFabric(random);
    RoutingEngine engine = anyEngine(random);
    RouteHistory history = RouteHistory.empty(engine);
    for (int step = 0; step < 25; step++) {
      View view = fabric.view();
      history = view.after(history);
      RoutingPlan tables = history.routes().tables();
      RouteVerdict verdict = RouteVerdict.of(view.graph(), tables);
      assertThat(verdict.lost()).isEqualTo(assertRoutedWhereThereIsAPath(view.graph(), tables));
      assertThat(verdict.creditLoop() && !engine.name().equals("minhop")).isFalse();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        fabric.changeAnything();
      }
    }
  }

  @Property(seed = "1", tries = 100)
  void sharesTheTablesOfAnUnchangedFabricAndSparesEarlierOnes(@ForAll long seed) {
    Random random = new Random(seed);
    Churn fabric = anyFabric(random);
    RouteHistory history = RouteHistory.empty(anyEngine(random));
    Map<byte[], byte[]> copies = new IdentityHashMap<>();
    for (int step = 0; step < 10; step++) {
      View view = fabric.view();
      history = view.after(history);
      Map<Long, byte[]> tables = view.tablesByGuid(history);
      tables.values().forEach(table -> copies.putIfAbsent(table, table.clone()));
      View again = fabric.view();
      RouteHistory same = again.after(history);
      assertThat(same.routes().method()).isEqualTo("repaired: 0 entries moved");
      again
          .tablesByGuid(same)
          .forEach((guid, table) -> assertThat(table).isSameAs(tables.get(guid)));
      fabric.changeAnything();
    }
    copies.forEach((table, copy) -> assertThat(table).isEqualTo(copy));
  }

  @Property(seed = "1", tries = 100)
  void restoresTheFirstTablesOnceAllIsMended(@ForAll long seed) {
    Random random = new Random(seed);
    Churn fabric = anyFabric(random);
    RoutingEngine engine = anyEngine(random);
    View first = fabric.view();
    RouteHistory history = first.after(RouteHistory.empty(engine));
    for (int step = 0; step < 8 || !fabric.down.isEmpty(); step++) {
      if (step < 8 && step % 3 < 2) {
        fabric.fail();
      } else {
        fabric.mend();
      }
      history = fabric.view().after(history);
    }
    assertThat(rows(first, first.after(history).routes()))
        .isDeepEqualTo(rows(first, engine.route(first.graph())));
  }

  /** The given tables may hold credit loops, and entries that lead anywhere. */
  @Property(seed = "1", tries = 100)
  void givenTablesHoldWhileTheyFitAndAreSafeOnceRepaired(@ForAll long seed) {
    Random random = new Random(seed);
    Churn fabric = anyFabric(random);
    View first = fabric.view();
    byte[][] site = rows(first, anyEngine(random).route(first.graph()));
    for (int faults = random.nextInt(4); faults > 0; faults--) {
      Destination to =
          first.graph().destinations().get(random.nextInt(first.graph().destinations().size()));
      site[random.nextInt(site.length)][to.lid()] = (byte) random.nextInt(9);
    }
    RouteHistory history =
        RouteHistory.following(
            new GivenRoutes(first.graph(), first.guids(), Stream.of(site).map(Lft::new).toList()),
            new AutoEngine());
    for (int step = 0; step < 8; step++) {
      fabric.changeAnything();
      View view = fabric.view();
      history = view.after(history);
      if (!history.routes().method().equals("the given tables")) {
        RouteVerdict verdict = RouteVerdict.of(view.graph(), history.routes().tables());
        assertThat(verdict.lost())
            .isEqualTo(assertRoutedWhereThereIsAPath(view.graph(), history.routes().tables()));
        assertThat(verdict.creditLoop()).isFalse();
      }
    }
    assertThat(rows(first, first.after(history).routes())).isDeepEqualTo(site);
  }

  /** Nothing tells the history which ranking the tables obey. */
  @Property(seed = "1", tries = 60)
  void allOfGivenUpDownTablesIsSafeToKeep(@ForAll long seed) {
    View view = anyFabric(new Random(seed)).view();
    byte[][] site = rows(view, new AutoEngine().route(view.graph()));
    assertThat(
            rows(
                view,
                new GivenRoutes(view.graph(), view.guids(), Stream.of(site).map(Lft::new).toList())
                    .safePart()
                    .routes()))
        .isDeepEqualTo(site);
  }

  @Test
  void comesBackFromHavingNoSwitch() {
    View tree = new Churn(Fabrics.tree(4, 3).graph(), new Random(1)).view();
    RouteHistory first = tree.after(RouteHistory.empty(new AutoEngine()));
    RouteHistory back = tree.after(first.route(new Sketch(0).graph(), new long[0]));
    assertThat(back.routes().method()).startsWith("repaired");
    assertThat(rows(tree, back.routes())).isDeepEqualTo(rows(tree, first.routes()));
  }

  @Test
  void leavesAMostlyNewSubnetToTheEngine() {
    RouteHistory first =
        RouteHistory.empty(new AutoEngine()).route(new Sketch(1).graph(), new long[] {0});
    View tree = new Churn(Fabrics.tree(4, 3).graph(), new Random(1)).view();
    assertThat(tree.after(first).routes().method())
        .isEqualTo("routed afresh for a mostly new subnet: 3-level fat tree");
  }

  @Test
  void refusesGuidsThatDoNotIdentifyTheSwitches() {
    RouteHistory empty = RouteHistory.empty(new AutoEngine());
    SwitchGraph two = new Sketch(2).graph();
    assertThatThrownBy(() -> empty.route(two, new long[] {7})).hasMessage("1 GUIDs for 2 switches");
    assertThatThrownBy(() -> empty.route(two, new long[] {7, 7}))
        .hasMessage("two switches have GUID 0x0000000000000007");
  }

  @Test
  void givesEqualTablesOnAnyNumberOfThreads() {
    assertThat(churnedOn(4)).isDeepEqualTo(churnedOn(1));
  }

  private static byte[][] churnedOn(int threads) {
    ForkJoinPool pool = new ForkJoinPool(threads);
    try {
      Churn fabric = new Churn(Fabrics.tree(18, 3).graph(), new Random(1));
      RouteHistory history = RouteHistory.empty(new AutoEngine());
      View view = fabric.view();
      for (int step = 0; step < 4; step++) {
        history = pool.submit(routing(view, history)).join();
        fabric.fail();
        view = fabric.view();
      }
      return rows(view, pool.submit(routing(view, history)).join().routes());
    } finally {
      pool.shutdown();
    }
  }

  private static Callable<RouteHistory> routing(View view, RouteHistory history) {
    return () -> view.after(history);
  }

  private static Churn anyFabric(Random random) {
    Sketch sketch =
        switch (random.nextInt(7)) {
          case 0 -> Fabrics.tree(4, 3);
          case 1 -> Fabrics.tree(6, 2).hang(2, random);
          case 2 -> Sketch.of(new Torus(List.of(3, 4), 1));
          case 3 -> Sketch.of(new Dragonfly(5, 2, 1, 2));
          case 4 -> Fabrics.regularTree(random);
          default -> Fabrics.tangle(random);
        };
    return new Churn(sketch.graph(0, random.nextInt(2)), random);
  }

  private static RoutingEngine anyEngine(Random random) {
    List<String> names = RoutingEngines.names();
    return RoutingEngines.named(names.get(random.nextInt(names.size()))).orElseThrow();
  }

  private static byte[][] rows(View view, RoutingResult routes) {
    return IntStream.range(0, view.guids().length)
        .mapToObj(routes.tables()::table)
        .toArray(byte[][]::new);
  }

  /** Returns the number of pairs of a switch and a LID that have no path. */
  private static long assertRoutedWhereThereIsAPath(SwitchGraph graph, RoutingPlan tables) {
    ChannelIndex channels = new ChannelIndex(graph);
    long withoutAPath = 0;
    for (int sw = 0; sw < graph.switchCount(); sw++) {
      int[] hops = channels.hopsFrom(sw);
      BitSet reachable = new BitSet();
      for (Destination to : graph.destinations()) {
        boolean hasPath = hops[to.home()] != ChannelIndex.UNREACHABLE;
        reachable.set(to.lid(), to.lid() + to.lidCount(), hasPath);
        withoutAPath += hasPath ? 0 : to.lidCount();
      }
      BitSet routed = new BitSet();
      for (int lid = 0; lid < tables.table(sw).length; lid++) {
        routed.set(lid, tables.port(sw, lid) != Lft.NO_ROUTE);
      }
      assertThat(routed).isEqualTo(reachable);
    }
    return withoutAPath;
  }
}
