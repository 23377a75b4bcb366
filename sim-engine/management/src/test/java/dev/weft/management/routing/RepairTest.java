package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.Churn.Cable;
import dev.weft.management.routing.Churn.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** How little a repair moves, and how well it balances. */
class RepairTest {
  private final Random random = new Random(1);

  @Test
  void movesOnlyTheRoutesThatCrossedALostLinkOfATree() {
    Churn tree = new Churn(Fabrics.tree(6, 3).graph(), random);
    View whole = tree.view();
    RouteHistory first = start(whole);
    Map<Long, byte[]> before = whole.tablesByGuid(first);
    for (Cable cable : tree.cables) {
      tree.down.add(cable);
      View view = tree.view();
      RouteHistory repaired = view.after(first);
      Map<Long, byte[]> after = view.tablesByGuid(repaired);
      for (Destination to : tree.destinations) {
        for (long sw : whole.guids()) {
          if (to.isHost() && !crosses(tree, before, (int) sw, to, cable)) {
            assertThat(after.get(sw)[to.lid()]).isEqualTo(before.get(sw)[to.lid()]);
          }
        }
      }
      assertThat(RouteVerdict.of(view.graph(), repaired.routes().tables()))
          .matches(RouteVerdict::isSound);
      tree.down.clear();
    }
  }

  @Test
  void spreadsDisplacedRoutesOverWhatIsLeft() {
    Churn tree = new Churn(Fabrics.tree(12, 3).graph(), random);
    RouteHistory first = start(tree.view());
    double leafWithFiveUplinks = 6 * (432 - 6) / 5.0;
    for (int trial = 0; trial < 10; trial++) {
      tree.down.add(tree.cables.get(random.nextInt(tree.cables.size())));
      View view = tree.view();
      assertThat((double) busiest(view, view.after(first))).isLessThan(1.1 * leafWithFiveUplinks);
      tree.down.clear();
    }
  }

  @Test
  void putsNewLinksAndSwitchesToUse() {
    Churn tree = new Churn(Fabrics.tree(12, 3).graph(), random);
    Set<Integer> leaves =
        tree.destinations.stream()
            .filter(Destination::isHost)
            .map(Destination::home)
            .collect(Collectors.toSet());
    List<String> methods = new ArrayList<>();
    for (int trial = 0; trial < 10; trial++) {
      Cable cable = tree.cables.get(random.nextInt(tree.cables.size()));
      tree.down.add(trial % 2 == 0 ? cable : leaves.contains(cable.a()) ? cable.b() : cable.a());
      View without = tree.view();
      RouteHistory first = start(without);
      tree.down.clear();
      View with = tree.view();
      RouteHistory grown = with.after(first);
      Map<Long, byte[]> tables = with.tablesByGuid(grown);
      methods.add(grown.routes().method());
      assertThat(tree.destinations)
          .anyMatch(
              to ->
                  to.isHost()
                      && leaves.stream().anyMatch(leaf -> crosses(tree, tables, leaf, to, cable)));
      assertThat(busiest(with, grown)).isLessThanOrEqualTo(busiest(without, first));
    }
    assertThat(methods).filteredOn(method -> method.startsWith("repaired")).hasSizeGreaterThan(7);
    assertThat(methods).contains("routed afresh for balance: 3-level fat tree");
  }

  @Property(seed = "1", tries = 30)
  void countsTrafficAsTheCheckerDoes(@ForAll long seed) {
    SwitchGraph graph = Fabrics.tree(8, 3).hang(3, new Random(seed)).graph();
    IdentifiedGraph layout =
        new IdentifiedGraph(graph, new Random(seed).longs(graph.switchCount()).toArray());
    RoutingPlan tables = PortCountingEngine.UP_DOWN.route(graph).tables();
    assertThat(new ChannelLoads(new TablesUnderRepair(layout, layout, tables)).busiest())
        .isEqualTo(RouteVerdict.of(graph, tables).busiestLink());
  }

  @Test
  void keepsItsBalanceOverManyChanges() {
    Churn tree = new Churn(Fabrics.tree(8, 3).graph(), random);
    RouteHistory history = start(tree.view());
    for (int step = 0; step < 60; step++) {
      if (step % 10 == 0) {
        tree.addHost();
      }
      if (tree.down.size() < 4) {
        tree.fail();
      } else {
        tree.mend();
      }
      View view = tree.view();
      history = view.after(history);
      if (step % 10 == 9) {
        assertThat(busiest(view, history)).isLessThan(2 * busiest(view, start(view)));
      }
    }
  }

  @Test
  void balancesPartsThatJoin() {
    Churn tree = new Churn(Fabrics.tree(8, 2).graph(), random);
    tree.down.addAll(tree.cables);
    RouteHistory apart = start(tree.view());
    tree.down.clear();
    View joined = tree.view();
    assertThat((double) busiest(joined, joined.after(apart)))
        .isLessThanOrEqualTo(1.25 * busiest(joined, start(joined)));
  }

  private static RouteHistory start(View view) {
    return view.after(RouteHistory.empty(new AutoEngine()));
  }

  private static long busiest(View view, RouteHistory history) {
    return RouteVerdict.of(view.graph(), history.routes().tables()).busiestLink();
  }

  private static boolean crosses(
      Churn fabric, Map<Long, byte[]> tables, int from, Destination to, Cable cable) {
    for (int sw = from; sw != to.home(); ) {
      Cable next = fabric.cableAt(sw, tables.get((long) sw)[to.lid()]);
      if (next.equals(cable)) {
        return true;
      }
      sw = next.a() == sw ? next.b() : next.a();
    }
    return false;
  }
}
