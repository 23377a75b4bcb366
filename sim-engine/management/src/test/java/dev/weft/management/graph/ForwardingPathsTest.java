package dev.weft.management.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.topology.PortRef;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ForwardingPathsTest {
  /** Port n of a switch leads to switch n, and comes in by its port 1. Switch 0 is not used. */
  private static final ForwardingPath.Wiring<PortRef> MESH =
      new ForwardingPath.Wiring<>() {
        @Override
        public boolean isOnSwitch(PortRef port) {
          return true;
        }

        @Override
        public PortRef sibling(PortRef port, int number) {
          return new PortRef(port.node(), number);
        }

        @Override
        public PortRef beyond(PortRef exit) {
          return new PortRef(exit.port(), 1);
        }
      };

  private static final int LAST = 7;

  /** Each switch chooses among a random set of later ones, and port 0 takes the packet in. */
  @Property(seed = "1")
  void itCountsWhatAWalkOfEachPathFinds(@ForAll long seed) {
    Random random = new Random(seed);
    int[][] ports = new int[LAST + 1][];
    for (int sw = 1; sw <= LAST; sw++) {
      int[] later =
          IntStream.rangeClosed(sw + 1, LAST).filter(any -> random.nextInt(3) > 0).toArray();
      ports[sw] = later.length == 0 ? new int[] {0} : later;
    }
    List<Integer> ends = ends(ports, 1).boxed().toList();

    ForwardingPaths<PortRef> paths = follow(sw -> ports[sw], LAST);

    assertThat(paths.count()).isEqualTo(Collections.frequency(ends, LAST));
    assertThat(paths.stray().map(path -> path.last().node()))
        .isEqualTo(ends.stream().filter(end -> end != LAST).findFirst());
  }

  @Test
  void theCountStopsAtTheGreatestLong() {
    assertThat(
            follow(
                    sw -> sw == 100 ? new int[] {0} : IntStream.rangeClosed(sw + 1, 100).toArray(),
                    100)
                .count())
        .isEqualTo(Long.MAX_VALUE);
  }

  private static ForwardingPaths<PortRef> follow(IntFunction<int[]> ports, int goal) {
    return ForwardingPaths.follow(
        new PortRef(1, 0), MESH, at -> ports.apply(at.node()), at -> at.node() == goal);
  }

  private static IntStream ends(int[][] ports, int sw) {
    return IntStream.of(ports[sw])
        .flatMap(next -> next == 0 ? IntStream.of(sw) : ends(ports, next));
  }
}
