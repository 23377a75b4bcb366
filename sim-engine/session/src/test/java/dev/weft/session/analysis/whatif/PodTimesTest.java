package dev.weft.session.analysis.whatif;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RepairForecast;
import dev.weft.management.routing.RoutingEngine;
import dev.weft.management.routing.RoutingEngines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PodTimesTest {
  private static final int PODS = 3;
  private static final int LEAVES_PER_POD = 4;
  private static final int LEAVES = PODS * LEAVES_PER_POD;
  private static final int UPLINKS = 3;
  private static final int SWITCHES = LEAVES + PODS * UPLINKS + UPLINKS * UPLINKS;
  private static final int DOWNLINKS = 6;
  private static final double[] RATES = {54.545, 100, 200, 200, 200, 400};

  @Property(tries = 200, seed = "1")
  void theyEqualThoseOfFollowingEveryRoute(@ForAll long seed, @ForAll boolean areGiven) {
    Random random = new Random(seed);
    double[][] gbps = new double[SWITCHES][];
    Arrays.setAll(
        gbps,
        sw ->
            random
                .ints(DOWNLINKS + UPLINKS + 1, 0, RATES.length)
                .mapToDouble(i -> RATES[i])
                .toArray());
    List<HostGroup> groups = groups(gbps, random);
    int others = groups.stream().mapToInt(HostGroup::size).sum() - 1;
    SwitchGraph graph = tree(groups);
    RoutingEngine engine = RoutingEngines.named("ftree").orElseThrow();
    RepairForecast forecast =
        new RepairForecast(graph, engine.route(graph).tables(), engine, areGiven);
    RoutedPart whole =
        new RoutedPart(forecast.routes(), IntStream.range(0, SWITCHES).toArray(), gbps, false);

    DamagedGraph damage = new DamagedGraph(graph);
    for (int failures = random.nextInt(4); failures > 0; failures--) {
      damage.kill(random.nextInt(LEAVES, SWITCHES), random.nextInt(DOWNLINKS + UPLINKS + 1));
    }
    int[] part = damage.largestPart();
    List<Destination> lost = new ArrayList<>();
    SwitchGraph left = damage.graphOf(part, lost::add);
    Assume.that(lost.stream().noneMatch(Destination::isHost));
    RoutedPart rest =
        new RoutedPart(
            forecast.routesIn(left, part, RepairForecast.Extent.BETWEEN_HOSTS), part, gbps, false);

    TransferTimes shared = Pods.of(whole, groups, others).orElseThrow().timesIn(rest).orElseThrow();
    TransferTimes followed = new FollowedTimes(rest, groups, others);
    assertThat(toOthers(shared::endToEnd)).isEqualTo(toOthers(followed::endToEnd));
    assertThat(toOthers(shared::betweenSwitches)).isEqualTo(toOthers(followed::betweenSwitches));
  }

  private static Map<Integer, List<Double>> toOthers(Consumer<TransferTimes.Rows> times) {
    Map<Integer, List<Double>> rows = new TreeMap<>();
    times.accept(
        (from, row) ->
            rows.put(
                from,
                IntStream.range(0, LEAVES)
                    .filter(to -> to != from)
                    .mapToObj(to -> row[to])
                    .toList()));
    return rows;
  }

  private static List<HostGroup> groups(double[][] gbps, Random random) {
    return IntStream.range(0, LEAVES)
        .mapToObj(
            leaf ->
                new HostGroup(
                    leaf,
                    leaf,
                    IntStream.rangeClosed(1, 1 + random.nextInt(DOWNLINKS))
                        .mapToObj(
                            port ->
                                new HostGroup.Member(
                                    SWITCHES + leaf * DOWNLINKS + port, gbps[leaf][port]))
                        .toList()))
        .toList();
  }

  private static SwitchGraph tree(List<HostGroup> groups) {
    SwitchGraph.Builder tree = new SwitchGraph.Builder();
    for (int sw = 0; sw < SWITCHES; sw++) {
      tree.add(new Destination(1 + sw, 0, tree.addSwitch(DOWNLINKS + UPLINKS), 0, false));
    }
    for (int up = 0; up < UPLINKS; up++) {
      for (int leaf = 0; leaf < LEAVES; leaf++) {
        int spine = LEAVES + leaf / LEAVES_PER_POD * UPLINKS + up;
        tree.link(leaf, DOWNLINKS + 1 + up, spine, 1 + leaf % LEAVES_PER_POD);
      }
      for (int spine = 0; spine < PODS * UPLINKS; spine++) {
        int core = LEAVES + (PODS + spine % UPLINKS) * UPLINKS + up;
        tree.link(LEAVES + spine, DOWNLINKS + 1 + up, core, 1 + spine / UPLINKS);
      }
    }
    for (HostGroup group : groups) {
      for (int i = 0; i < group.size(); i++) {
        tree.add(new Destination(group.members().get(i).lid(), 0, group.sw(), 1 + i, true));
      }
    }
    return tree.build();
  }
}
