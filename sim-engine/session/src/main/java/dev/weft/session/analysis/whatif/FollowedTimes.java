package dev.weft.session.analysis.whatif;

import dev.weft.session.analysis.whatif.HostGroup.Senders;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@link TransferTimes} that are found by following the route from each group to each port. */
final class FollowedTimes implements TransferTimes {
  private final List<HostGroup> groups;

  // By the index of the sending group, then of the receiving one.
  private final double[][] endToEnd;
  private final double[][] betweenSwitches;

  private record Receiver(int group, int lid, int time) {}

  /** {@code routesPerHost} is how many routes share each direction of a host's link. */
  FollowedTimes(RoutedPart part, List<HostGroup> groups, int routesPerHost) {
    this.groups = groups;
    int count = groups.stream().mapToInt(HostGroup::index).max().orElse(0) + 1;
    endToEnd = new double[count][count];
    betweenSwitches = new double[count][count];
    List<Senders> senders = new ArrayList<>();
    List<Receiver> receivers = new ArrayList<>();
    for (HostGroup group : groups) {
      senders.addAll(group.senders(routesPerHost));
      for (HostGroup.Member port : group.members()) {
        receivers.add(new Receiver(group.index(), port.lid(), port.time(routesPerHost)));
      }
    }
    receivers.sort(Comparator.comparingInt(Receiver::lid));
    RouteTimes links = part.times();
    int[] sources = senders.stream().mapToInt(from -> part.number(from.sw())).toArray();
    for (int first = 0; first < receivers.size(); first += SlowestLinks.BATCH) {
      List<Receiver> batch =
          receivers.subList(first, Math.min(first + SlowestLinks.BATCH, receivers.size()));
      links.follow(sources, batch.stream().mapToInt(Receiver::lid).toArray());
      int[] toGroups = batch.stream().mapToInt(Receiver::group).toArray();
      int[] toTimes = batch.stream().mapToInt(Receiver::time).toArray();
      for (int i = 0; i < sources.length; i++) {
        add(links, senders.get(i), sources[i], toGroups, toTimes);
      }
    }
  }

  @Override
  public void endToEnd(Rows rows) {
    groups.forEach(from -> rows.accept(from.index(), endToEnd[from.index()]));
  }

  @Override
  public void betweenSwitches(Rows rows) {
    groups.forEach(from -> rows.accept(from.index(), betweenSwitches[from.index()]));
  }

  private void add(RouteTimes links, Senders from, int sw, int[] toGroups, int[] toTimes) {
    double[] whole = endToEnd[from.group()];
    double[] inner = betweenSwitches[from.group()];
    double count = from.count();
    for (int place = 0; place < toGroups.length; place++) {
      int time = links.from(sw, place);
      inner[toGroups[place]] += count * SlowestLinks.seconds(time);
      whole[toGroups[place]] +=
          count * SlowestLinks.seconds(Math.max(time, Math.max(from.time(), toTimes[place])));
    }
  }
}
