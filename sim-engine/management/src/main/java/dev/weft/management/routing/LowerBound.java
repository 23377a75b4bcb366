package dev.weft.management.routing;

/** A lower bound on the busiest link: a leaf's routes to other hosts must share its links. */
final class LowerBound {
  private LowerBound() {}

  /** Some channel carries at least this many host-to-host routes. */
  static double busiestLink(ChannelIndex channels) {
    int[] part = channels.graph.partOfEach();
    long[] hostsInPart = new long[channels.switchCount];
    for (int leaf : channels.leaves) {
      hostsInPart[part[leaf]] += channels.hosts[leaf];
    }
    double bound = 0;
    for (int leaf : channels.leaves) {
      if (channels.degree(leaf) > 0) {
        long others = hostsInPart[part[leaf]] - channels.hosts[leaf];
        bound = Math.max(bound, others * hostsPerLink(channels, leaf));
      }
    }
    return bound;
  }

  private static double hostsPerLink(ChannelIndex channels, int leaf) {
    double mean = (double) channels.hosts[leaf] / channels.degree(leaf);
    for (int c = channels.first[leaf] + 1; c < channels.first[leaf + 1]; c++) {
      if (channels.target[c] != channels.target[c - 1]) {
        return mean;
      }
    }
    // A sole neighbour has one table entry for each host, so it cannot split a host's routes.
    return Math.ceil(mean);
  }
}
