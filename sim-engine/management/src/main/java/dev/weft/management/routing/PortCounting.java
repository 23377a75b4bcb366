package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import java.util.stream.IntStream;

/**
 * Routes by the classic local rule: each switch sends a destination out of whichever allowed port
 * has been given the fewest hosts so far.
 */
final class PortCounting {
  /** Homes per round. Within a round, paths are found and ports are chosen in parallel. */
  private static final int BATCH = 32;

  private final ChannelIndex channels;
  private final RoutingPlan tables;
  private final int[] hostsGiven;

  private PortCounting(ChannelIndex channels, Ranking ranking) {
    this.channels = channels;
    tables = RoutingPlan.lastHops(channels, ranking);
    hostsGiven = new int[channels.count()];
  }

  static RoutingPlan route(ChannelIndex channels, Ranking ranking) {
    PortCounting counting = new PortCounting(channels, ranking);
    ShortestPaths[] batch = new ShortestPaths[Math.min(BATCH, channels.switchCount)];
    for (int i = 0; i < batch.length; i++) {
      batch[i] = new ShortestPaths(channels, ranking);
    }
    for (int start = 0; start < channels.switchCount; start += BATCH) {
      counting.routeBatch(batch, start, Math.min(BATCH, channels.switchCount - start));
    }
    return counting.tables;
  }

  private void routeBatch(ShortestPaths[] batch, int firstHome, int size) {
    IntStream.range(0, size).parallel().forEach(i -> batch[i].leadTo(firstHome + i));
    channels
        .switches()
        .parallel()
        .forEach(
            sw -> {
              for (int i = 0; i < size; i++) {
                choose(sw, batch[i]);
              }
            });
  }

  private void choose(int sw, ShortestPaths paths) {
    int first = channels.first[sw];
    if (paths.end[sw] == first) {
      return;
    }
    for (Destination to : channels.destinationsAt(paths.home())) {
      int best = first;
      for (int i = first + 1; i < paths.end[sw]; i++) {
        if (hostsGiven[paths.choices[i]] < hostsGiven[paths.choices[best]]) {
          best = i;
        }
      }
      paths.enter(tables, to, sw, best);
      hostsGiven[paths.choices[best]] += to.isHost() ? 1 : 0;
    }
  }
}
