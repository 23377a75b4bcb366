package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import java.util.List;

/** An end port, and those of its LIDs that a query leaves open. */
record PathEnd(SubnetPort port, int firstLid, int lidCount) {
  static PathEnd anyLidOf(SubnetPort port) {
    return new PathEnd(port, port.lid(), 1 << port.lmc());
  }

  /**
   * The work of finding so many paths for each pair: the paths themselves or, if they are more, the
   * routes that must be followed to choose them.
   */
  static long work(List<PathEnd> sources, List<PathEnd> destinations, int pathsPerPair) {
    long sourceLids = lidsOf(sources);
    long destinationLids = lidsOf(destinations);
    long paths =
        Math.min(
            sourceLids * destinationLids,
            (long) pathsPerPair * sources.size() * destinations.size());
    return Math.max(
        paths, Math.max(sourceLids * destinations.size(), destinationLids * sources.size()));
  }

  private static long lidsOf(List<PathEnd> ends) {
    long lids = 0;
    for (PathEnd end : ends) {
      lids += end.lidCount;
    }
    return lids;
  }
}
