package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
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

  /** By channel. One task's routes fit an {@code int}. */
  private final int[] load;

  /** By channel: how far it is behind an even split, which later homes make up for. */
  private final float[] owed;

  /** By switch, then by host of the current home: the routes that arrive from other switches. */
  private final int[] arriving;

  // Of the current home.
  private Destination[] hosts = {};
  private Destination[] others = {};
  private int[] hostLids = {};
  private boolean hasLmc;

  /** By host: the index of the choice that the switch in hand has dealt it to. */
  private final int[] dealt;

  private EvenSplit(ChannelIndex channels, Ranking ranking, RoutingPlan tables) {
    this.channels = channels;
    this.tables = tables;
    paths = new ShortestPaths(channels, ranking);
    load = new int[channels.count()];
    owed = new float[channels.count()];
    dealt = new int[Arrays.stream(channels.hosts).max().orElse(0)];
    arriving = new int[channels.switchCount * dealt.length];
  }

  /** Fills the tables, and returns the host-to-host routes on each channel. */
  static long[] fill(RoutingPlan tables, ChannelIndex channels, Ranking ranking) {
    long[] total = new long[channels.count()];
    AtomicInteger left =
        new AtomicInteger((channels.switchCount + HOMES_PER_TASK - 1) / HOMES_PER_TASK);
    // Tasks with hosts take far longer, so each thread takes one at a time. Those come last in a
    // tree, and are begun first.
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            thread -> {
              for (int task = left.decrementAndGet(); task >= 0; task = left.decrementAndGet()) {
                new EvenSplit(channels, ranking, tables).routeFrom(task * HOMES_PER_TASK, total);
              }
            });
    return total;
  }

  private void routeFrom(int firstHome, long[] total) {
    int end = Math.min(firstHome + HOMES_PER_TASK, channels.switchCount);
    for (int home = firstHome; home < end; home++) {
      route(home);
    }
    synchronized (total) {
      Arrays.setAll(total, c -> total[c] + load[c]);
    }
  }

  private void route(int home) {
    hosts = channels.hostsAt(home);
    others = channels.othersAt(home);
    hostLids = Arrays.stream(hosts).mapToInt(Destination::lid).toArray();
    hasLmc = Arrays.stream(hosts).anyMatch(to -> to.lmc() > 0);
    paths.leadInAnyOrderTo(home);
    Arrays.fill(arriving, 0, channels.switchCount * hosts.length, 0);
    for (int i = paths.size - 1; i > 0; i--) {
      split(paths.order[i]);
    }
  }

  private void split(int sw) {
    // If switches all began alike, every route to a host would end up on the same links.
    int start = paths.anyChoice(sw, HashCommon.murmurHash3(paths.home() << Short.SIZE | sw));
    for (Destination to : others) {
      paths.enter(tables, to, sw, start);
    }
    if (hosts.length == 0) {
      return;
    }
    share(sw);
    if (paths.choiceCount(sw) == 1) {
      dealToOne(sw, start);
    } else {
      deal(sw, start);
    }
    enter(sw);
  }

  private void share(int sw) {
    int count = hosts.length;
    long routes = (long) channels.hosts[sw] * count;
    for (int host = 0; host < count; host++) {
      routes += arriving[sw * count + host];
    }
    float each = (float) routes / paths.choiceCount(sw);
    int[] choices = paths.choices;
    for (int i = channels.first[sw], end = paths.end[sw]; i < end; i++) {
      owed[choices[i]] += each;
    }
  }

  /** Deals the hosts out to the choices in turn, passing over any that has had its share. */
  private void deal(int sw, int start) {
    int[] choices = paths.choices;
    int[] target = channels.target;
    int first = channels.first[sw];
    int last = paths.end[sw] - 1;
    int own = channels.hosts[sw];
    int count = hosts.length;
    for (int host = 0, index = start; host < count; host++) {
      int routes = own + arriving[sw * count + host];
      if (routes > 0) {
        for (int left = last - first; left >= 0 && owed[choices[index]] <= 0; left--) {
          index = index < last ? index + 1 : first;
        }
        int c = choices[index];
        owed[c] -= routes;
        load[c] += routes;
        arriving[target[c] * count + host] += routes;
      }
      dealt[host] = index;
      index = index < last ? index + 1 : first;
    }
  }

  /** The same without a branch, which a processor would guess wrong for every other host. */
  private void dealToOne(int sw, int index) {
    int c = paths.choices[index];
    int count = hosts.length;
    int from = sw * count;
    int to = channels.target[c] * count;
    int own = channels.hosts[sw];
    float left = owed[c];
    int sent = 0;
    for (int host = 0; host < count; host++) {
      int routes = own + arriving[from + host];
      left -= routes;
      sent += routes;
      arriving[to + host] += routes;
      dealt[host] = index;
    }
    owed[c] = left;
    load[c] += sent;
  }

  private void enter(int sw) {
    byte[] table = tables.table(sw);
    int[] choices = paths.choices;
    int[] port = channels.port;
    for (int host = 0; host < hostLids.length; host++) {
      table[hostLids[host]] = (byte) port[choices[dealt[host]]];
    }
    for (int host = 0; hasLmc && host < hosts.length; host++) {
      paths.enter(tables, hosts[host], sw, dealt[host]);
    }
  }
}
