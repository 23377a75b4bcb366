package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The host-to-host routes, by base LID, that a {@link TablesUnderRepair} puts on each channel. */
final class ChannelLoads {
  private static final int HOSTS_PER_TASK = 2048;

  private final TablesUnderRepair draft;
  private final ChannelIndex channels;
  private final long[] load;

  ChannelLoads(TablesUnderRepair draft) {
    this.draft = draft;
    channels = draft.channels;
    int[] lids = channels.baseLidsOfHosts();
    Arrays.sort(lids);
    TwinLeaves twins = new TwinLeaves(draft, lids);
    load = twins.corrections;
    IntStream.range(0, (lids.length + HOSTS_PER_TASK - 1) / HOSTS_PER_TASK)
        .parallel()
        .mapToObj(task -> RouteCounter.count(draft, twins.senders, share(lids, task)))
        .toList()
        .forEach(routes -> addAll(routes, 1));
  }

  private ChannelLoads(TablesUnderRepair draft, long[] load) {
    this.draft = draft;
    this.load = load;
    channels = draft.channels;
  }

  TablesUnderRepair draft() {
    return draft;
  }

  ChannelLoads copy() {
    return new ChannelLoads(draft, load.clone());
  }

  /** The same loads, on the channels of a part of the subnet whose older tables are these. */
  ChannelLoads carriedTo(TablesUnderRepair part) {
    long[] carried = new long[part.channels.count()];
    for (int sw = 0; sw < part.channels.switchCount; sw++) {
      int here = part.former[sw];
      int first = part.channels.first[sw];
      if (part.channels.degree(sw) == channels.degree(here)) {
        System.arraycopy(load, channels.first[here], carried, first, channels.degree(here));
      } else {
        for (int c = first; c < part.channels.first[sw + 1]; c++) {
          carried[c] = load[channels.leaving(here, part.channels.port[c])];
        }
      }
    }
    return new ChannelLoads(part, carried);
  }

  long on(int channel) {
    return load[channel];
  }

  long busiest() {
    return Arrays.stream(load).max().orElse(0);
  }

  /** The first of the channels that have the most routes. */
  RepairForecast.Load busiestChannel() {
    RepairForecast.Load busiest = new RepairForecast.Load(0, SwitchGraph.NO_SWITCH, 0);
    for (int c = 0; c < load.length; c++) {
      if (load[c] > busiest.routes()) {
        busiest = new RepairForecast.Load(load[c], channels.source(c), channels.port[c]);
      }
    }
    return busiest;
  }

  /** Counts all the routes to a host so many more times; -1 takes them back. */
  void addHost(int lid, int times) {
    addAll(RouteCounter.count(draft, channels.hosts, lid), times);
  }

  /** Counts so many more routes on the way from a switch to a LID. */
  void add(int from, int lid, int routes) {
    for (int sw = from, home = draft.layout.home(lid); sw != home; ) {
      int c = draft.exit(sw, lid);
      load[c] += routes;
      sw = channels.target[c];
    }
  }

  /** Likewise to many LIDs. All take each hop together, so that their cache misses overlap. */
  void add(int from, int[] lids, int routes) {
    int[] going = lids.clone();
    int[] at = new int[lids.length];
    int[] ports = new int[lids.length];
    Arrays.fill(at, from);
    for (int count = lids.length, next; count > 0; count = next) {
      for (int i = 0; i < count; i++) {
        ports[i] = draft.port(at[i], going[i]);
      }
      next = 0;
      for (int i = 0; i < count; i++) {
        int c = channels.leavingIfAny(at[i], ports[i]);
        if (c >= 0) {
          load[c] += routes;
          at[next] = channels.target[c];
          going[next++] = going[i];
        }
      }
    }
  }

  /**
   * The price of so many more routes that take a channel and go on to a LID. As in {@link
   * Balancer}, it rises steeply with the load.
   */
  double price(int channel, int lid, int routes) {
    double price = rise(channel, routes);
    for (int sw = channels.target[channel], home = draft.layout.home(lid); sw != home; ) {
      int c = draft.exit(sw, lid);
      price += rise(c, routes);
      sw = channels.target[c];
    }
    return price;
  }

  /** The load of the busiest channel on the way that starts with one and goes on to a LID. */
  long peak(int channel, int lid) {
    long peak = load[channel];
    for (int sw = channels.target[channel], home = draft.layout.home(lid); sw != home; ) {
      int c = draft.exit(sw, lid);
      peak = Math.max(peak, load[c]);
      sw = channels.target[c];
    }
    return peak;
  }

  /** The first of some channels at the lowest {@link #price}. */
  int cheapest(IntArrayList choices, int lid, int routes) {
    int best = choices.getInt(0);
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < choices.size(); i++) {
      double price = price(choices.getInt(i), lid, routes);
      if (price < least) {
        least = price;
        best = choices.getInt(i);
      }
    }
    return best;
  }

  private double rise(int c, int routes) {
    double before = (double) load[c] * load[c];
    double after = (double) (load[c] + routes) * (load[c] + routes);
    return after * after - before * before;
  }

  private void addAll(long[] routes, int times) {
    for (int c = 0; c < load.length; c++) {
      load[c] += times * routes[c];
    }
  }

  private static int[] share(int[] lids, int task) {
    int first = task * HOSTS_PER_TASK;
    return Arrays.copyOfRange(lids, first, Math.min(first + HOSTS_PER_TASK, lids.length));
  }
}
