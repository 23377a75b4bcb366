package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ShortestPathsTest {
  @Property(tries = 300, seed = "1")
  void pathsTakenOverFromATwinAreThoseOfASearch(@ForAll long seed) {
    Random random = new Random(seed);
    Sketch sketch =
        switch (random.nextInt(3)) {
          case 0 -> Fabrics.tangle(random);
          case 1 -> Fabrics.regularTree(random);
          default -> Fabrics.tree(6, 3).damage(random.nextInt(6), random.nextInt(2), random);
        };
    ChannelIndex channels = new ChannelIndex(sketch.graph());
    Ranking ranking =
        random.nextBoolean()
            ? Ranking.byHeight(channels)
            : Ranking.nearest(channels, random.ints(channels.switchCount, 0, 3).toArray());
    ShortestPaths searched = new ShortestPaths(channels, ranking);
    ShortestPaths takenOver = new ShortestPaths(channels, ranking);

    for (int home = 0; home < channels.switchCount; home++) {
      searched.leadTo(home);
      takenOver.leadInAnyOrderTo(home);

      assertThat(choices(channels, takenOver)).isEqualTo(choices(channels, searched));
      assertThat(hopsInOrder(channels, takenOver)).isEqualTo(hopsInOrder(channels, searched));
    }
  }

  private static Map<Integer, List<Integer>> choices(ChannelIndex channels, ShortestPaths paths) {
    return Arrays.stream(paths.order, 1, paths.size)
        .boxed()
        .collect(
            Collectors.toMap(
                sw -> sw,
                sw ->
                    Arrays.stream(paths.choices, channels.first[sw], paths.end[sw])
                        .boxed()
                        .toList()));
  }

  private static int[] hopsInOrder(ChannelIndex channels, ShortestPaths paths) {
    int[] hops = new int[channels.switchCount];
    for (int i = 1; i < paths.size; i++) {
      int sw = paths.order[i];
      hops[sw] = hops[channels.target[paths.choices[channels.first[sw]]]] + 1;
    }
    return Arrays.stream(paths.order, 0, paths.size).map(sw -> hops[sw]).toArray();
  }
}
