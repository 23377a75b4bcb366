package dev.weft.management.routing;

import dev.weft.management.graph.Destination;

/**
 * Tables under one ranking: an {@link EvenSplit}, whose hot spots a {@link LoadBalancer} relieves.
 */
final class BalancedRoutes {
  /** The work to spend on rerouting hosts, as {@link LoadBalancer#work} counts it. */
  private static final long BUDGET = 100_000_000;

  private static final int MAX_PASSES = 6;

  /** A channel is hot if it carries this share of the busiest one's load. */
  private static final double HOT = 0.9;

  final RoutingPlan tables;

  private final ChannelIndex channels;
  private final ShortestPaths paths;
  private final LoadBalancer balancer;
  private long work;

  /** Stops as soon as no channel has more host-to-host routes than the goal. */
  BalancedRoutes(ChannelIndex channels, Ranking ranking, double goal) {
    this.channels = channels;
    tables = RoutingPlan.lastHops(channels, ranking);
    paths = new ShortestPaths(channels, ranking);
    balancer = new LoadBalancer(channels, paths, EvenSplit.fill(tables, channels, ranking));
    int turns = MAX_PASSES * channels.leaves.length;
    for (int turn = 0; turn < turns && work < BUDGET && busiest() > goal; turn++) {
      int[] hot = balancer.above(Math.max(goal, HOT * busiest()));
      relieve(channels.leaves[turn % channels.leaves.length], hot);
    }
  }

  /** The most host-to-host routes on any channel. */
  long busiest() {
    return balancer.busiest();
  }

  private void relieve(int leaf, int[] hot) {
    for (Destination to : channels.hostsAt(leaf)) {
      if (isRoutedOverAny(to, hot)) {
        reroute(to);
      }
    }
  }

  private boolean isRoutedOverAny(Destination host, int[] hot) {
    for (int c : hot) {
      if (tables.port(channels.source(c), host.lid()) == channels.port[c]) {
        return true;
      }
    }
    return false;
  }

  private void reroute(Destination host) {
    if (paths.size == 0 || paths.home() != host.home()) {
      paths.leadTo(host.home());
      work += channels.count();
    }
    balancer.remove(tables, host.lid());
    balancer.place(1);
    for (int i = 1; i < paths.size; i++) {
      int sw = paths.order[i];
      paths.enter(tables, host, sw, balancer.chosen[sw]);
    }
    work += LoadBalancer.work(channels);
  }
}
