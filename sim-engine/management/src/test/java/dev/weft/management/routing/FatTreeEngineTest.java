package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FatTreeEngineTest {
  private final RoutingEngine ftree = new FatTreeEngine();

  @Property(seed = "1")
  void routesEveryRegularTreeItself(@ForAll long seed) {
    Random random = new Random(seed);
    Sketch tree = Fabrics.regularTree(random);
    random.ints(3, 0, tree.switchCount()).forEach(tree::addAggregator);
    SwitchGraph graph = tree.graph(random.nextInt(tree.switchCount()), random.nextInt(3));
    RoutingResult routes = ftree.route(graph);
    RouteVerdict verdict = RouteVerdict.of(graph, routes.tables());

    assertThat(routes.warnings()).isEmpty();
    assertThat(routes.engine()).isEqualTo("ftree");
    assertThat(verdict).matches(RouteVerdict::isSound);
    assertThat(verdict.hostHops()).isEqualTo(RouteVerdict.of("minhop", graph).hostHops());
  }

  /** Every switch keeps its number of links, so only the pattern of the cabling can tell. */
  @Property(seed = "1")
  void isNotMisledByCrossedCables(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph graph = Fabrics.tree(4, 3).crossCables(random).graph(random.nextInt(20), 0);
    RouteVerdict verdict = RouteVerdict.of("ftree", graph);

    assertThat(verdict.lost()).isEqualTo(RouteVerdict.of("minhop", graph).lost());
    assertThat(verdict.creditLoop()).isFalse();
  }

  @Test
  void loadsTheRadix8TreeAsLittleAsPossible() {
    assertThat(RouteVerdict.of("ftree", Fabrics.tree(8, 3).graph()).busiestLink()).isEqualTo(124);
  }

  @ParameterizedTest
  @CsvSource({"8, 2, 0", "8, 2, 5", "8, 3, 0", "8, 3, 14", "6, 3, 7"})
  void leavesEveryShiftFreeOfContention(int radix, int levels, int origin) {
    Sketch tree = Fabrics.tree(radix, levels);
    SwitchGraph graph = tree.graph(origin, 0);
    List<Integer> asBuilt = tree.breadthFirst(origin);
    List<Destination> hosts =
        graph.destinations().stream()
            .filter(Destination::isHost)
            .sorted(Comparator.comparing(host -> asBuilt.get(host.home())))
            .toList();
    RoutingPlan tables = ftree.route(graph).tables();
    for (int shift = 1; shift < hosts.size(); shift++) {
      List<String> links = new ArrayList<>();
      for (int i = 0; i < hosts.size(); i++) {
        Destination to = hosts.get((i + shift) % hosts.size());
        for (int sw = hosts.get(i).home(); sw != to.home(); ) {
          links.add(sw + ":" + tables.port(sw, to.lid()));
          sw = graph.peer(sw, tables.port(sw, to.lid()));
        }
      }
      assertThat(links).as("shift %d", shift).isNotEmpty().doesNotHaveDuplicates();
    }
  }

  static Stream<Arguments> otherFabrics() {
    return Stream.of(
        Arguments.of(new Sketch(2).link(0, 1), "no switch has hosts"),
        Arguments.of(new Sketch(2).addHosts(0, 1), "its switches are not all connected"),
        Arguments.of(Fabrics.ring(5), "switches with hosts are linked to each other"),
        Arguments.of(
            Fabrics.tree(8, 2).damage(1, 0, new Random(1)),
            "switches with hosts differ in their links up or down"));
  }

  @ParameterizedTest
  @MethodSource("otherFabrics")
  void fallsBackToAutoAndSaysWhy(Sketch fabric, String reason) {
    RoutingResult routes = ftree.route(fabric.graph());
    assertThat(routes.engine()).isEqualTo("auto");
    assertThat(routes.warnings())
        .containsExactly(
            "ftree fell back to auto: the fabric is not a regular fat tree, because " + reason);
  }
}
