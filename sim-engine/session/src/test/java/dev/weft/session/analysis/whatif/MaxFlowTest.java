package dev.weft.session.analysis.whatif;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.graph.SwitchGraph;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MaxFlowTest {
  private static final int SWITCHES = 9;
  private static final int LINKS = 20;

  /** Links are drawn at random, so some are parallel, some loop back and some parts are apart. */
  @Property(seed = "1")
  void itIsTheLeastOfAllCuts(@ForAll long seed) {
    Random random = new Random(seed);
    SwitchGraph.Builder builder = new SwitchGraph.Builder();
    IntStream.range(0, SWITCHES).forEach(sw -> builder.addSwitch(2 * LINKS));
    double[][] gbps = new double[SWITCHES][2 * LINKS + 1];
    for (int port = 1; port <= LINKS; port++) {
      int one = random.nextInt(SWITCHES);
      int other = random.nextInt(SWITCHES);
      builder.link(one, port, other, LINKS + port);
      gbps[one][port] = 2 << random.nextInt(8);
      gbps[other][LINKS + port] = gbps[one][port];
    }
    SwitchGraph graph = builder.build();
    double least =
        IntStream.range(0, 1 << SWITCHES)
            .filter(side -> (side & 0b1111) == 0b0011)
            .mapToDouble(side -> leaving(side, graph, gbps))
            .min()
            .orElseThrow();

    assertThat(MaxFlow.gbps(graph, gbps, new int[] {0, 1}, new int[] {2, 3})).isEqualTo(least);
  }

  /** {@code side} has a bit for each switch. */
  private static double leaving(int side, SwitchGraph graph, double[][] gbps) {
    double sum = 0;
    for (int sw = 0; sw < SWITCHES; sw++) {
      for (int port = 1; port <= graph.portCount(sw); port++) {
        int peer = graph.peer(sw, port);
        if (peer != SwitchGraph.NO_SWITCH && (side >> sw & 1) > (side >> peer & 1)) {
          sum += gbps[sw][port];
        }
      }
    }
    return sum;
  }
}
