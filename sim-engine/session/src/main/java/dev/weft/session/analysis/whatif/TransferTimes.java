package dev.weft.session.analysis.whatif;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How long data takes between groups while every host port sends to every other. The routes on a
 * link share its rate equally, and a route is as slow as its smallest share. Times are in seconds
 * for a gigabit, summed over the routes from one group to another.
 */
final class TransferTimes {
  /** By the index of the sending group, then of the receiving one. */
  private final double[][] endToEnd;

  /** The same if the hosts' own links were no limit. */
  private final double[][] betweenSwitches;

  /** The ports of a group that have one rate. Their routes to any LID take the same time. */
  private record Senders(int group, int sw, int count, int time) {}

  private record Receiver(int group, int lid, int time) {}

  /** {@code routesPerHost} is how many routes share each direction of a host's link. */
  TransferTimes(RoutedPart part, List<HostGroup> groups, int routesPerHost) {
    int count = groups.stream().mapToInt(HostGroup::index).max().orElse(0) + 1;
    endToEnd = new double[count][count];
    betweenSwitches = new double[count][count];
    List<Senders> senders = new ArrayList<>();
    List<Receiver> receivers = new ArrayList<>();
    for (HostGroup group : groups) {
      Map<Integer, Integer> byTime = new TreeMap<>();
      for (HostGroup.Member port : group.members()) {
        int time = SlowestLinks.time(routesPerHost, port.gbps());
        byTime.merge(time, 1, Integer::sum);
        receivers.add(new Receiver(group.index(), port.lid(), time));
      }
      byTime.forEach(
          (time, ports) ->
              senders.add(new Senders(group.index(), part.number(group.sw()), ports, time)));
    }
    receivers.sort(Comparator.comparingInt(Receiver::lid));
    RouteTimes links = part.times();
    int[] sources = senders.stream().mapToInt(Senders::sw).toArray();
    for (int first = 0; first < receivers.size(); first += SlowestLinks.BATCH) {
      List<Receiver> batch =
          receivers.subList(first, Math.min(first + SlowestLinks.BATCH, receivers.size()));
      links.follow(sources, batch.stream().mapToInt(Receiver::lid).toArray());
      int[] toGroups = batch.stream().mapToInt(Receiver::group).toArray();
      int[] toTimes = batch.stream().mapToInt(Receiver::time).toArray();
      for (Senders from : senders) {
        add(links, from, toGroups, toTimes);
      }
    }
  }

  double endToEnd(HostGroup from, HostGroup to) {
    return endToEnd[from.index()][to.index()];
  }

  double betweenSwitches(HostGroup from, HostGroup to) {
    return betweenSwitches[from.index()][to.index()];
  }

  private void add(RouteTimes links, Senders from, int[] toGroups, int[] toTimes) {
    double[] whole = endToEnd[from.group];
    double[] inner = betweenSwitches[from.group];
    double count = from.count;
    for (int place = 0; place < toGroups.length; place++) {
      int time = links.from(from.sw, place);
      inner[toGroups[place]] += count * SlowestLinks.seconds(time);
      whole[toGroups[place]] +=
          count * SlowestLinks.seconds(Math.max(time, Math.max(from.time, toTimes[place])));
    }
  }
}
