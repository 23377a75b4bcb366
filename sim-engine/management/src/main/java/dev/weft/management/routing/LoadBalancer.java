package dev.weft.management.routing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Chooses among {@link ShortestPaths} so that host-to-host routes spread evenly over the channels.
 * A channel's price rises steeply with its load. For each destination, each leaf in turn takes the
 * cheapest path that agrees with the table entries which the leaves before it have settled.
 */
final class LoadBalancer {
  /**
   * The hops that a leaf's routes are followed at once, so that the next leaf sees their load.
   * After that they wait to go on with others, or the work would grow with the length of the paths.
   */
  private static final int HORIZON = 4;

  /** By switch: its index into {@link ShortestPaths#choices} for the last destination placed. */
  final int[] chosen;

  private final ChannelIndex channels;
  private final ShortestPaths paths;
  private final long[] load;
  private final double[] price;

  /** By switch: the price of its chosen path, as it was when last looked at. */
  private final double[] toGo;

  private final boolean[] settled;
  private final long[] waiting;
  private final int[] trail = new int[HORIZON];

  LoadBalancer(ChannelIndex channels, ShortestPaths paths) {
    this(channels, paths, new long[channels.count()]);
  }

  /** Starts from the load of routes that exist already. */
  LoadBalancer(ChannelIndex channels, ShortestPaths paths, long[] existing) {
    this.channels = channels;
    this.paths = paths;
    chosen = new int[channels.switchCount];
    load = new long[channels.count()];
    price = new double[channels.count()];
    toGo = new double[channels.switchCount];
    settled = new boolean[channels.switchCount];
    waiting = new long[channels.switchCount];
    for (int c = 0; c < existing.length; c++) {
      add(c, existing[c]);
    }
  }

  /** The work of routing to one destination, in units of a look at one channel. */
  static long work(ChannelIndex channels) {
    return channels.count() + 2L * HORIZON * channels.switchCount;
  }

  /** Routes from every host to a destination at the paths' home that stands for so many hosts. */
  void place(int weight) {
    toGo[paths.home()] = 0;
    for (int i = 1; i < paths.size; i++) {
      int sw = paths.order[i];
      // A leaf that no path crosses need not choose before its turn.
      if (paths.isVia[sw] || channels.hosts[sw] == 0) {
        choose(sw);
      }
    }
    Arrays.fill(settled, false);
    for (int i = paths.size - 1; i > 0; i--) {
      int sw = paths.order[i];
      long routes = collect(sw, weight);
      if (routes > 0) {
        send(sw, routes);
      }
    }
    waiting[paths.home()] = 0;
  }

  /** Takes back the load of one host at the paths' home, which was placed as the tables say. */
  void remove(RoutingPlan tables, int lid) {
    for (int i = paths.size - 1; i > 0; i--) {
      int sw = paths.order[i];
      long routes = collect(sw, 1);
      if (routes > 0) {
        int c = channels.leaving(sw, tables.port(sw, lid));
        add(c, -routes);
        waiting[channels.target[c]] += routes;
      }
    }
    waiting[paths.home()] = 0;
  }

  long busiest() {
    long most = 0;
    for (long routes : load) {
      most = Math.max(most, routes);
    }
    return most;
  }

  /** The channels that carry more than so many routes. */
  int[] above(double routes) {
    IntArrayList found = new IntArrayList();
    for (int c = 0; c < load.length; c++) {
      if (load[c] > routes) {
        found.add(c);
      }
    }
    return found.toIntArray();
  }

  /** Follows the busiest channel, but also falls when any other is relieved or a route shortens. */
  double strain() {
    double sum = 0;
    for (double each : price) {
      sum += each * each;
    }
    return sum;
  }

  private long collect(int sw, int weight) {
    long routes = waiting[sw] + (long) weight * channels.hosts[sw];
    waiting[sw] = 0;
    return routes;
  }

  private void send(int from, long routes) {
    int length = 0;
    int at = from;
    while (at != paths.home() && length < HORIZON) {
      if (!settled[at]) {
        choose(at);
        settled[at] = true;
      }
      trail[length++] = at;
      at = channels.target[paths.choices[chosen[at]]];
    }
    waiting[at] += routes;
    while (length > 0) {
      int sw = trail[--length];
      int c = paths.choices[chosen[sw]];
      add(c, routes);
      toGo[sw] = price[c] + toGo[channels.target[c]];
    }
  }

  private void choose(int sw) {
    int[] choices = paths.choices;
    int[] target = channels.target;
    int best = channels.first[sw];
    double least = Double.POSITIVE_INFINITY;
    for (int i = best, end = paths.end[sw]; i < end; i++) {
      int c = choices[i];
      double cost = price[c] + toGo[target[c]];
      if (cost < least) {
        least = cost;
        best = i;
      }
    }
    chosen[sw] = best;
    toGo[sw] = least;
  }

  private void add(int c, long routes) {
    load[c] += routes;
    double squared = (double) load[c] * load[c];
    price[c] = squared * squared;
  }
}
