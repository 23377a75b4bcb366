package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.topology.generate.Dragonfly;
import dev.weft.topology.generate.FatTree;
import dev.weft.topology.generate.Oversubscription;
import dev.weft.topology.generate.RailTree;
import dev.weft.topology.generate.Torus;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** How well {@code auto} balances. */
class AutoEngineTest {
  /** The limits are the best figures of OpenSM 3.3.23, some of which come with credit loops. */
  @ParameterizedTest
  @CsvSource({"selene-compute.topo, 11010", "ndr-superpod.topo, 925", "qdr-fdr10.topo, 472"})
  void matchesOpenSmOnRealFabricsWithoutLongerRoutes(String capture, long limit)
      throws IOException {
    SwitchGraph graph = Sketch.ofCapture(capture).graph();
    RouteVerdict verdict = RouteVerdict.of("auto", graph);

    assertThat(verdict).matches(RouteVerdict::isSound);
    assertThat(verdict.busiestLink()).isLessThanOrEqualTo(limit);
    assertThat(verdict.hostHops())
        .isCloseTo(RouteVerdict.of("minhop", graph).hostHops(), withPercentage(0.01));
  }

  @Test
  void takesTheClosedFormOnAFullTree() {
    SwitchGraph graph = Fabrics.tree(8, 3).graph();
    RoutingResult routes = new AutoEngine().route(graph);

    assertThat(routes.method()).isEqualTo("3-level fat tree");
    assertThat(RouteVerdict.of(graph, routes.tables()).busiestLink()).isEqualTo(124);
  }

  @Test
  void beatsTheClosedFormWhenHostsDoNotDivideAmongUplinks() {
    Sketch tree = Fabrics.tree(8, 2);
    IntStream.range(0, 8).forEach(leaf -> tree.addHosts(leaf, 1));

    assertThat(RouteVerdict.of("ftree", tree.graph()).busiestLink()).isEqualTo(2 * 35);
    assertThat(RouteVerdict.of("auto", tree.graph()).busiestLink()).isEqualTo(45);
  }

  @Test
  void losesOnlyTheCapacityOfMissingLinks() {
    SwitchGraph graph = Fabrics.tree(16, 3).damage(5, 0, new Random(1)).graph();
    double leafWithSevenUplinks = 8 * (1024 - 8) / 7.0;
    assertThat((double) RouteVerdict.of("auto", graph).busiestLink())
        .isBetween(leafWithSevenUplinks, 1.05 * leafWithSevenUplinks);
  }

  @Property(seed = "1", tries = 50)
  void hasALowerBoundThatNoEngineBeats(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph graph = Fabrics.tangle(random).damage(1, 0, random).graph();
    double bound = LowerBound.busiestLink(new ChannelIndex(graph));
    assertThat(RoutingEngines.names())
        .allMatch(engine -> RouteVerdict.of(engine, graph).busiestLink() >= bound - 1e-9);
  }

  static Stream<Arguments> fabrics() {
    Random random = new Random(1);
    return Stream.of(
        Arguments.of("damaged tree", Fabrics.tree(12, 3).damage(30, 0, random), 0.4),
        Arguments.of("tree with hung switches", Fabrics.tree(8, 3).hang(8, random), 1.0),
        Arguments.of("two directors", Fabrics.directors(2, 12, 18, random), 0.55),
        Arguments.of("four directors", Fabrics.directors(4, 12, 12, random), 0.75),
        Arguments.of(
            "part-filled tree",
            Sketch.of(new FatTree(12, 3, new Oversubscription(2, 1), 300)),
            0.65),
        Arguments.of("rail tree", Sketch.of(new RailTree(40, 8, 16, Oversubscription.NONE)), 0.16),
        Arguments.of("dragonfly", Sketch.of(new Dragonfly(9, 4, 2, 2)), 1.1),
        Arguments.of("torus", Sketch.of(new Torus(List.of(8, 8), 2)), 1.3));
  }

  /** Shortest paths are the yardstick, although on these fabrics they can deadlock. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("fabrics")
  void balancesOtherFabrics(String name, Sketch fabric, double allowance) {
    SwitchGraph graph = fabric.graph();
    RouteVerdict auto = RouteVerdict.of("auto", graph);
    RouteVerdict minhop = RouteVerdict.of("minhop", graph);

    assertThat(auto).matches(RouteVerdict::isSound);
    assertThat(auto.busiestLink())
        .isLessThanOrEqualTo(Math.round(allowance * minhop.busiestLink()));
    assertThat(auto.hostHops()).isLessThanOrEqualTo(Math.round(1.1 * minhop.hostHops()));
  }
}
