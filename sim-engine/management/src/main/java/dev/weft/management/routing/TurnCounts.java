package dev.weft.management.routing;

import java.util.Arrays;

/**
 * How many host-to-host routes would pass between each two links of each switch, if routes were
 * free to form credit loops. A ranking forbids the turns between two neighbours that are both above
 * a switch, so a good one puts few routes on those.
 */
final class TurnCounts {
  private final ChannelIndex channels;

  /** By channel, then by another channel of its switch: the routes that use both their links. */
  private final long[][] between;

  /** By switch: the routes that pass through it. */
  private final long[] through;

  private TurnCounts(ChannelIndex channels) {
    this.channels = channels;
    between = new long[channels.count()][];
    through = new long[channels.switchCount];
    for (int c = 0; c < between.length; c++) {
      between[c] = new long[channels.degree(channels.source(c))];
    }
  }

  /** Counts the entries of existing tables that make each turn. */
  TurnCounts(ChannelIndex channels, RoutingPlan tables) {
    this(channels);
    for (int sw = 0; sw < channels.switchCount; sw++) {
      for (int lid = 1; lid <= channels.topLid(); lid++) {
        int in = channels.leavingIfAny(sw, tables.port(sw, lid));
        int out =
            in < 0
                ? in
                : channels.leavingIfAny(channels.target[in], tables.port(channels.target[in], lid));
        if (out >= 0 && out != channels.reverse[in]) {
          add(in, out, 1);
        }
      }
    }
  }

  /** Counts the routes to the given leaves. */
  TurnCounts(ChannelIndex channels, int[] homes) {
    this(channels);
    ShortestPaths paths = new ShortestPaths(channels, Ranking.flat(channels));
    LoadBalancer balancer = new LoadBalancer(channels, paths);
    for (int leaf : homes) {
      paths.leadTo(leaf);
      balancer.place(channels.hosts[leaf]);
      count(paths, balancer.chosen);
    }
  }

  /** Ranks from the bottom up, each time taking the switch that forbids the fewest routes. */
  Ranking fewestForbidden() {
    double[] equal = new double[channels.switchCount];
    Arrays.fill(equal, 1);
    return peel(equal);
  }

  /** Likewise, but by the share of the routes through a switch, which suits meshes and tori. */
  Ranking leastShareForbidden() {
    return peel(Arrays.stream(through).mapToDouble(routes -> 1.0 / (routes + 1)).toArray());
  }

  private void count(ShortestPaths paths, int[] chosen) {
    long[] routes = new long[channels.switchCount];
    for (int i = paths.size - 1; i > 0; i--) {
      int sw = paths.order[i];
      routes[sw] += (long) channels.hosts[sw] * channels.hosts[paths.home()];
      int in = paths.choices[chosen[sw]];
      int via = channels.target[in];
      if (via != paths.home()) {
        add(in, paths.choices[chosen[via]], routes[sw]);
        routes[via] += routes[sw];
      }
    }
  }

  private void add(int in, int out, long routes) {
    int via = channels.target[in];
    int back = channels.reverse[in];
    between[back][out - channels.first[via]] += routes;
    between[out][back - channels.first[via]] += routes;
    through[via] += routes;
  }

  private Ranking peel(double[] scale) {
    long[] forbidden = through.clone();
    boolean[] leadsDown = new boolean[channels.count()];
    int[] depth = new int[channels.switchCount];
    for (int next = depth.length; next > 0; next--) {
      int sw = cheapestUnranked(depth, forbidden, scale);
      depth[sw] = next;
      for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
        int above = channels.target[c];
        int down = channels.reverse[c];
        leadsDown[down] = true;
        for (int i = 0; i < between[down].length; i++) {
          forbidden[above] -= leadsDown[channels.first[above] + i] ? 0 : between[down][i];
        }
      }
    }
    return Ranking.nearest(channels, depth);
  }

  private int cheapestUnranked(int[] depth, long[] forbidden, double[] scale) {
    int best = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int sw = 0; sw < depth.length; sw++) {
      double cost = forbidden[sw] * scale[sw];
      if (depth[sw] == 0 && (cost < least || (cost == least && through[sw] < through[best]))) {
        best = sw;
        least = cost;
      }
    }
    return best;
  }
}
