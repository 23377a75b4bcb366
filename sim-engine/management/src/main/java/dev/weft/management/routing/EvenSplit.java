package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A fast first draft of tables, in which each switch splits the routes to a home evenly among its
 * choices. It does not look ahead, so homes can be routed in parallel, and a switch's entries for
 * all of a home's destinations are written together.
 */
final class EvenSplit {
  /** A constant, because the result depends on it. */
  private static final int HOMES_PER_TASK = 128;

  private final ChannelIndex channels;
  private final RoutingPlan tables;
  private final ShortestPaths paths;
  private final long[] load;

  /** By channel: how far it is behind an even split, which later homes make up for. */
  private final float[] owed;

  /** By switch, then by host of the current home: the routes that arrive from other switches. */
  private final int[] arriving;

  private EvenSplit(ChannelIndex channels, Ranking ranking, RoutingPlan tables) {
    this.channels = channels;
    this.tables = tables;
    paths = new ShortestPaths(channels, ranking);
    load = new long[channels.count()];
    owed = new float[channels.count()];
    arriving = new int[channels.switchCount * Arrays.stream(channels.hosts).max().orElse(0)];
  }

  /** Fills the tables, and returns the host-to-host routes on each channel. */
  static long[] fill(RoutingPlan tables, ChannelIndex channels, Ranking ranking) {
    long[] total = new long[channels.count()];
    IntStream.range(0, (channels.switchCount + HOMES_PER_TASK - 1) / HOMES_PER_TASK)
        .parallel()
        .forEach(
            task -> {
              long[] load =
                  new EvenSplit(channels, ranking, tables).routeFrom(task * HOMES_PER_TASK);
              synchronized (total) {
                Arrays.setAll(total, c -> total[c] + load[c]);
              }
            });
    return total;
  }

  private long[] routeFrom(int firstHome) {
    int end = Math.min(firstHome + HOMES_PER_TASK, channels.switchCount);
    for (int home = firstHome; home < end; home++) {
      route(home);
    }
    return load;
  }

  private void route(int home) {
    Destination[] hosts = channels.hostsAt(home);
    Destination[] others = channels.othersAt(home);
    paths.leadTo(home);
    Arrays.fill(arriving, 0, channels.switchCount * hosts.length, 0);
    for (int i = paths.size - 1; i > 0; i--) {
      split(paths.order[i], hosts, others);
    }
  }

  private void split(int sw, Destination[] hosts, Destination[] others) {
    // If switches all began alike, every route to a host would end up on the same links.
    int start = paths.anyChoice(sw, HashCommon.murmurHash3(paths.home() << Short.SIZE | sw));
    for (Destination to : others) {
      paths.enter(tables, to, sw, start);
    }
    if (hosts.length > 0) {
      share(sw, hosts.length);
      deal(sw, hosts, start);
    }
  }

  private void share(int sw, int hostCount) {
    long routes = (long) channels.hosts[sw] * hostCount;
    for (int host = 0; host < hostCount; host++) {
      routes += arriving[sw * hostCount + host];
    }
    float each = (float) routes / paths.choiceCount(sw);
    for (int i = channels.first[sw]; i < paths.end[sw]; i++) {
      owed[paths.choices[i]] += each;
    }
  }

  /** Deals the hosts out to the choices in turn, passing over any that has had its share. */
  private void deal(int sw, Destination[] hosts, int start) {
    int index = start;
    for (int host = 0; host < hosts.length; host++) {
      int routes = channels.hosts[sw] + arriving[sw * hosts.length + host];
      if (routes > 0) {
        index = nextOwed(sw, index);
        int c = paths.choices[index];
        owed[c] -= routes;
        load[c] += routes;
        arriving[channels.target[c] * hosts.length + host] += routes;
      }
      paths.enter(tables, hosts[host], sw, index);
      index = paths.choiceAfter(sw, index);
    }
  }

  private int nextOwed(int sw, int start) {
    int index = start;
    while (owed[paths.choices[index]] <= 0) {
      index = paths.choiceAfter(sw, index);
      if (index == start) {
        break;
      }
    }
    return index;
  }
}
