package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortGroups;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PortGroupingTest {
  private static final int PORTS = 256;

  @Property(seed = "1", tries = 150)
  void anyChoiceOfPortsArrivesWithoutACreditLoopThroughAnyRepair(@ForAll long seed) {
    Random random = new Random(seed);
    Churn churn = new Churn(anyFabric(random), random);
    RouteHistory history = RouteHistory.empty(engine(random.nextBoolean() ? "auto" : "updn"));
    for (int change = 0; change < 4; change++) {
      Churn.View view = churn.view();
      history = view.after(history);
      RoutingPlan tables = history.routes().tables();
      assertSafe(view.graph(), tables, PortGrouping.of(view.graph(), tables).orElseThrow(), true);
      churn.changeAnything();
    }
  }

  @Property(seed = "2", tries = 150)
  void tablesWithoutARankingGetSafeGroupsOrNone(@ForAll long seed) {
    SwitchGraph graph = anyFabric(new Random(seed));
    RoutingPlan tables = engine("minhop").route(graph).tables();
    Optional<List<PortGroups>> groups = PortGrouping.of(graph, tables);
    groups.ifPresent(found -> assertSafe(graph, tables, found, false));
  }

  @Test
  void minhopOnARingHasNoSafeGroups() {
    SwitchGraph ring = Fabrics.ring(5).graph();
    assertThat(PortGrouping.of(ring, engine("minhop").route(ring).tables())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "ftree", "updn", "minhop"})
  void onAFullTreeTheGroupsHoldEveryShortestPathBetweenHosts(String engine) {
    for (SwitchGraph graph :
        List.of(Fabrics.tree(8, 2).graph(0, 1), Fabrics.tree(6, 3).graph(3, 0))) {
      List<PortGroups> groups =
          PortGrouping.of(graph, engine(engine).route(graph).tables()).orElseThrow();
      for (Destination to : hosts(graph)) {
        int[] hops = graph.unreached();
        graph.search(to.home(), SwitchGraph.LinkFilter.ALL, hops);
        Deque<Integer> reached = new ArrayDeque<>(leaves(graph));
        while (!reached.isEmpty()) {
          int sw = reached.pop();
          BitSet nearer = new BitSet();
          IntStream.rangeClosed(1, graph.portCount(sw))
              .filter(port -> graph.peer(sw, port) >= 0 && hops[graph.peer(sw, port)] < hops[sw])
              .forEach(nearer::set);
          assertThat(maskOf(groups.get(sw), to.lid() + to.lidCount() - 1))
              .as("switch %d to %s", sw, to)
              .isEqualTo(nearer);
          nearer.stream().forEach(port -> reached.add(graph.peer(sw, port)));
        }
      }
    }
  }

  @Property(seed = "3", tries = 150)
  void halfwayThroughARepairASwitchHasOldChoicesOnlyAndNewOnesButForItsLftPort(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph whole = anyFabric(random);
    int lost = random.nextInt(whole.switchCount());
    SwitchGraph damaged =
        whole.keeping(
            (sw, port) ->
                (sw != lost && whole.peer(sw, port) != lost)
                    || (port + whole.peerPort(sw, port)) % 3 != 0);
    List<SwitchGraph> graphs =
        random.nextBoolean() ? List.of(whole, damaged) : List.of(damaged, whole);
    long[] guids = LongStream.range(0, whole.switchCount()).toArray();
    RouteHistory first = RouteHistory.empty(engine("auto")).route(graphs.get(0), guids);
    List<GroupNarrowing.Routes> held = routes(graphs.get(0), first);
    List<GroupNarrowing.Routes> wanted = routes(graphs.get(1), first.route(graphs.get(1), guids));
    GroupNarrowing narrowing = new GroupNarrowing(held, wanted);
    for (int sw = 0; sw < guids.length; sw++) {
      GroupNarrowing.Routes half = narrowing.halfway(sw);
      for (Destination to : hosts(whole)) {
        int lid = to.lid();
        int oldPort = held.get(sw).lft().port(lid);
        if (oldPort == Lft.NO_ROUTE || wanted.get(sw).lft().port(lid) == Lft.NO_ROUTE) {
          continue;
        }
        Set<Integer> old = exits(held.get(sw).groups(), oldPort, lid);
        Set<Integer> fresh = exits(wanted.get(sw).groups(), wanted.get(sw).lft().port(lid), lid);
        assertThat(old)
            .containsAll(exits(held.get(sw).groups(), half.lft().port(lid), lid))
            .containsAll(exits(half.groups(), half.lft().port(lid), lid));
        assertThat(exits(half.groups(), half.lft().port(lid), lid))
            .allMatch(port -> port == oldPort || fresh.contains(port));
        assertThat(fresh).containsAll(exits(half.groups(), wanted.get(sw).lft().port(lid), lid));
      }
    }
  }

  private static List<GroupNarrowing.Routes> routes(SwitchGraph graph, RouteHistory history) {
    RoutingPlan tables = history.routes().tables();
    List<PortGroups> groups = PortGrouping.of(graph, tables).orElseThrow();
    return IntStream.range(0, groups.size())
        .mapToObj(sw -> new GroupNarrowing.Routes(tables.lft(sw), groups.get(sw)))
        .toList();
  }

  /** Follows every choice, from every switch or only from those with hosts. */
  private static void assertSafe(
      SwitchGraph graph, RoutingPlan tables, List<PortGroups> groups, boolean fromAll) {
    Map<Integer, Set<Integer>> waits = new HashMap<>();
    for (Destination to : fromAll ? graph.destinations() : hosts(graph)) {
      int[] hops = graph.unreached();
      graph.search(to.home(), SwitchGraph.LinkFilter.ALL, hops);
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        Deque<Integer> links = new ArrayDeque<>();
        Set<Integer> seen = new HashSet<>();
        for (int sw : fromAll ? IntStream.range(0, hops.length).boxed().toList() : leaves(graph)) {
          if (hops[sw] > 0) {
            exits(groups.get(sw), tables.port(sw, lid), lid)
                .forEach(port -> links.add(sw * PORTS + port));
          }
        }
        while (!links.isEmpty()) {
          int link = links.pop();
          int next = graph.peer(link / PORTS, link % PORTS);
          assertThat(next).isNotNegative();
          if (next != to.home() && seen.add(link)) {
            for (int port : exits(groups.get(next), tables.port(next, lid), lid)) {
              waits.computeIfAbsent(link, any -> new HashSet<>()).add(next * PORTS + port);
              links.add(next * PORTS + port);
            }
          }
        }
      }
    }
    // A forwarding loop is a cycle here too.
    boolean isShrinking = true;
    while (isShrinking) {
      isShrinking =
          waits.values().removeIf(awaited -> awaited.stream().noneMatch(waits::containsKey));
    }
    assertThat(waits).as("links that wait in a cycle").isEmpty();
  }

  private static Set<Integer> exits(PortGroups groups, int lftPort, int lid) {
    Set<Integer> ports = new HashSet<>(Set.of(lftPort));
    for (byte port : groups.choices(lid, lftPort)) {
      ports.add(port & 0xFF);
    }
    return ports;
  }

  private static BitSet maskOf(PortGroups groups, int lid) {
    return groups.maskOf(groups.groupOf(lid));
  }

  private static List<Destination> hosts(SwitchGraph graph) {
    return graph.destinations().stream().filter(Destination::isHost).toList();
  }

  private static List<Integer> leaves(SwitchGraph graph) {
    return hosts(graph).stream().map(Destination::home).distinct().toList();
  }

  private static SwitchGraph anyFabric(Random random) {
    return (random.nextBoolean()
            ? Fabrics.tangle(random)
            : Fabrics.tree(4, 2 + random.nextInt(2)).damage(random.nextInt(4), 0, random))
        .graph(0, random.nextInt(2));
  }

  private static RoutingEngine engine(String name) {
    return RoutingEngines.named(name).orElseThrow();
  }
}
