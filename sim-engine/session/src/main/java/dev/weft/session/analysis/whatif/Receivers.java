package dev.weft.session.analysis.whatif;

import java.util.List;

/** All host ports in a row, group after group, for inner loops. A port goes by its place in it. */
final class Receivers {
  // By place.
  final int[] lids;
  final int[] groups;

  /** The {@link SlowestLinks#time} on the port's own link. */
  final int[] times;

  /** The places of a group are those from {@code first[index]} to {@code first[index + 1]}. */
  final int[] first;

  /** {@code all} are in the order of their indexes. */
  Receivers(List<HostGroup> all, int routesPerHost) {
    lids = new int[all.stream().mapToInt(HostGroup::size).sum()];
    groups = new int[lids.length];
    times = new int[lids.length];
    first = new int[all.size() + 1];
    int place = 0;
    for (HostGroup group : all) {
      for (HostGroup.Member port : group.members()) {
        lids[place] = port.lid();
        groups[place] = group.index();
        times[place++] = port.time(routesPerHost);
      }
      first[group.index() + 1] = place;
    }
  }

  int count() {
    return lids.length;
  }

  int groupCount() {
    return first.length - 1;
  }
}
