package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RouteTransitionTest {
  private static final int SWITCHES = 10;
  private static final int PORTS = 2 * SWITCHES + 1;

  /** The two sets of routes are of different engines, on a ring with different chords. */
  @Property(seed = "1", tries = 60)
  void everyPacketArrivesWhicheverSwitchesOfAStageHaveBeenWritten(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph all = graph(() -> true);
    RoutingPlan held =
        RoutingEngines.named("minhop")
            .orElseThrow()
            .route(graph(() -> random.nextInt(4) == 0))
            .tables();
    SwitchGraph next = graph(() -> random.nextInt(4) == 0);
    RoutingPlan wanted = RoutingEngines.named("auto").orElseThrow().route(next).tables();
    List<Lft> tables =
        IntStream.range(0, SWITCHES)
            .mapToObj(held::lft)
            .collect(Collectors.toCollection(ArrayList::new));
    List<RoutingPlan> stages =
        Stream.concat(
                RouteTransition.stages(all, List.copyOf(tables), wanted).stream()
                    .map(Supplier::get),
                Stream.of(wanted))
            .toList();

    for (RoutingPlan stage : stages) {
      List<Integer> order =
          IntStream.range(0, SWITCHES).boxed().collect(Collectors.toCollection(ArrayList::new));
      Collections.shuffle(order, random);
      for (int sw : order) {
        tables.set(sw, stage.lft(sw));
        assertThat(all.destinations())
            .allMatch(
                to ->
                    all.destinations().stream()
                        .allMatch(from -> arrives(all, tables, from.home(), to)));
      }
    }
  }

  /** The two sets of routes obey different rankings, often with different switches on top. */
  @Property(seed = "1", tries = 150)
  void noMixtureOfTwoUpDownRoutingsHasACreditLoopOrLosesAPacket(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph all = graph(() -> true);
    List<RoutingPlan> ends =
        Stream.generate(() -> new ChannelIndex(graph(() -> random.nextInt(8) == 0)))
            .map(
                links ->
                    PortCounting.route(
                        links, Ranking.nearest(links, random.ints(SWITCHES, 0, 100).toArray())))
            .limit(2)
            .toList();
    RoutingPlan mixture = new RoutingPlan(SWITCHES, all.topLid());
    List<Lft> held = IntStream.range(0, SWITCHES).mapToObj(ends.get(0)::lft).toList();
    IntStream.range(0, SWITCHES).forEach(sw -> copy(ends.get(0), mixture, sw));
    List<Supplier<RoutingPlan>> stages =
        new ArrayList<>(RouteTransition.stages(all, held, ends.get(1)));
    stages.add(() -> ends.get(1));
    for (Supplier<RoutingPlan> next : stages) {
      RoutingPlan stage = next.get();
      for (int sw : IntArrays.shuffle(IntStream.range(0, SWITCHES).toArray(), random)) {
        copy(stage, mixture, sw);
        RouteVerdict verdict = RouteVerdict.of(all, mixture);
        assertThat(verdict.creditLoop()).isFalse();
        assertThat(verdict.lost()).isZero();
      }
    }
  }

  private static void copy(RoutingPlan from, RoutingPlan to, int sw) {
    System.arraycopy(from.table(sw), 0, to.table(sw), 0, from.table(sw).length);
  }

  private static boolean arrives(SwitchGraph graph, List<Lft> tables, int from, Destination to) {
    int sw = from;
    for (int hops = 0; hops < 2 * SWITCHES && sw != to.home(); hops++) {
      sw = graph.peer(sw, tables.get(sw).port(to.lid()));
    }
    return sw == to.home();
  }

  /** Port n + 1 leads to switch n, and every second switch has a host. */
  private static SwitchGraph graph(BooleanSupplier hasChord) {
    SwitchGraph.Builder graph = new SwitchGraph.Builder();
    for (int sw = 0; sw < SWITCHES; sw++) {
      graph.addSwitch(PORTS);
      for (int earlier = 0; earlier < sw; earlier++) {
        if (earlier == sw - 1 || sw - earlier == SWITCHES - 1 || hasChord.getAsBoolean()) {
          graph.link(sw, earlier + 1, earlier, sw + 1);
        }
      }
      if (sw % 2 == 0) {
        graph.add(new Destination(sw + 1, 0, sw, PORTS, true));
      }
    }
    return graph.build();
  }
}
