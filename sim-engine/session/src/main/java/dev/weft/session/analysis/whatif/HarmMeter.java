package dev.weft.session.analysis.whatif;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;

/**
 * Measures {@link Harm}. Each pair of groups is compared with its own former speed, so a pair that
 * was always slow hides nothing of what others lose, and no pair's gain makes up for a loss.
 * Thread-safe.
 */
final class HarmMeter {
  /** A group is on a side of a cut if it has this share of the worst pair's delay. */
  private static final double AFFECTED = 0.25;

  private final RoutedPart whole;
  private final List<HostGroup> groups;
  private final int ports;
  private final Before asFound;

  private final Optional<Pods> pods;

  /** By group. */
  private final double[] trunkGbps;

  /** Many failures share a cut, such as all those of one leaf's links. */
  private final Map<List<List<Integer>>, Double> capacityAsFound = new ConcurrentHashMap<>();

  /** The {@link TransferTimes} in the whole. */
  private record Before(PairTable endToEnd, PairTable betweenSwitches) {
    Before(int groups, TransferTimes times) {
      this(PairTable.of(groups, times::endToEnd), PairTable.of(groups, times::betweenSwitches));
    }
  }

  HarmMeter(RoutedPart whole, List<HostGroup> groups) {
    this.whole = whole;
    this.groups = groups;
    ports = ports(groups);
    pods = Pods.of(whole, groups, ports - 1);
    asFound = new Before(groups.size(), timesIn(whole, groups));
    trunkGbps = groups.stream().mapToDouble(group -> whole.trunkGbps(group.sw())).toArray();
  }

  Harm of(RoutedPart rest, BitSet lostLids) {
    if (ports < 2) {
      return Harm.NONE;
    }
    List<HostGroup> left =
        groups.stream()
            .map(group -> group.without(lostLids))
            .filter(group -> group.size() > 0)
            .toList();
    int portsLeft = ports(left);
    if (portsLeft < 2) {
      return new Harm(1, Map.of(), Optional.empty());
    }
    double routesLeft = portsLeft * (portsLeft - 1.0) / (ports * (ports - 1.0));
    if (keepsRoutes(rest, left)) {
      // No link has gained a route, so nobody is slowed.
      return new Harm(1 - routesLeft, Map.of(), cutAtOneSwitch(rest, left));
    }
    // Like is compared with like: the routes of the survivors, before and after.
    boolean areIntact =
        left.stream().allMatch(group -> group.size() == groups.get(group.index()).size());
    Before before =
        areIntact ? asFound : new Before(groups.size(), new FollowedTimes(whole, left, ports - 1));
    TransferTimes after = timesIn(rest, left);
    PairDelays delay = PairDelays.losses(left, before.endToEnd(), after::endToEnd);

    Map<Integer, Double> lostByGroup = new TreeMap<>();
    double slowdown = 0;
    for (int place = 0; place < left.size(); place++) {
      HostGroup one = left.get(place);
      double own = 1 + delay.sum(place) / (portsLeft - 1);
      lostByGroup.put(one.sw(), 1 - 1 / own);
      slowdown += own * one.size();
    }
    return new Harm(
        1 - routesLeft * portsLeft / slowdown,
        lostByGroup,
        // Capacity can go although nobody is slowed: where the hosts' own links stay the limit,
        // or where routes leave a slow link for faster ones.
        cut(rest, left, delay)
            .or(
                () ->
                    cut(
                        rest,
                        left,
                        PairDelays.changes(left, before.betweenSwitches(), after::betweenSwitches)))
            .or(() -> cutAtOneSwitch(rest, left)));
  }

  private TransferTimes timesIn(RoutedPart part, List<HostGroup> left) {
    return pods.filter(any -> ports(left) == ports)
        .flatMap(all -> all.timesIn(part))
        .orElseGet(() -> new FollowedTimes(part, left, ports(left) - 1));
  }

  /**
   * With adaptive routing that cannot be told: a port group can shrink while its LFT entry stays.
   */
  private boolean keepsRoutes(RoutedPart rest, List<HostGroup> left) {
    return rest.isStatic()
        && whole.isStatic()
        && left.stream()
            .allMatch(
                group ->
                    group.members().stream()
                        .allMatch(port -> rest.routes().movedAt(port.lid()).isEmpty()));
  }

  private Optional<Harm.Cut> cut(RoutedPart rest, List<HostGroup> left, PairDelays delay) {
    return delay.worst().flatMap(pair -> cutAround(pair.one(), pair.other(), rest, left, delay));
  }

  /**
   * Two leaves alone cannot fill the links between their pods, so each group that shares the fate
   * of one of them joins its side.
   */
  private Optional<Harm.Cut> cutAround(
      HostGroup one, HostGroup other, RoutedPart rest, List<HostGroup> left, PairDelays delay) {
    List<Integer> near = new ArrayList<>();
    List<Integer> far = new ArrayList<>();
    for (HostGroup group : left) {
      double withOne = delay.of(group, one);
      double withOther = delay.of(group, other);
      if (Math.max(withOne, withOther) >= AFFECTED * delay.of(one, other)) {
        (withOther > 2 * withOne ? near : far).add(group.sw());
      }
    }
    return ifItFalls(rest, near, far);
  }

  /** Between the group whose switch has lost most of its links, used or not, and all the others. */
  private Optional<Harm.Cut> cutAtOneSwitch(RoutedPart rest, List<HostGroup> left) {
    ToDoubleFunction<HostGroup> kept =
        group -> rest.trunkGbps(group.sw()) / trunkGbps[group.index()];
    return left.stream()
        .filter(group -> rest.trunkGbps(group.sw()) < trunkGbps[group.index()])
        .min(Comparator.comparingDouble(kept))
        .map(HostGroup::sw)
        .flatMap(
            hit ->
                ifItFalls(
                    rest,
                    List.of(hit),
                    left.stream().map(HostGroup::sw).filter(sw -> !sw.equals(hit)).toList()));
  }

  private Optional<Harm.Cut> ifItFalls(RoutedPart rest, List<Integer> one, List<Integer> other) {
    double before =
        capacityAsFound.computeIfAbsent(List.of(one, other), sides -> whole.capacity(one, other));
    return Optional.of(new Harm.Cut(one, other, before, rest.capacity(one, other)))
        .filter(cut -> cut.afterGbps() < cut.beforeGbps());
  }

  private static int ports(List<HostGroup> groups) {
    return groups.stream().mapToInt(HostGroup::size).sum();
  }
}
