package dev.weft.session.analysis.whatif;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/**
 * Measures {@link Harm}. Each pair of groups is compared with its own former speed, so a pair that
 * was always slow hides nothing of what others lose, and no pair's gain makes up for a loss.
 * Thread-safe.
 */
final class HarmMeter {
  /** A smaller delay is an error of rounding. */
  private static final double LEAST_DELAY = 1e-9;

  /** A group is on a side of a cut if it has this share of the worst pair's delay. */
  private static final double AFFECTED = 0.25;

  private final RoutedPart whole;
  private final List<HostGroup> groups;
  private final int ports;
  private final TransferTimes asFound;

  /** Something of the routes between two groups. */
  private interface ByPair {
    double of(HostGroup from, HostGroup to);
  }

  HarmMeter(RoutedPart whole, List<HostGroup> groups) {
    this.whole = whole;
    this.groups = groups;
    ports = ports(groups);
    asFound = new TransferTimes(whole, groups, ports - 1);
  }

  Harm of(RoutedPart rest, Set<Integer> lostLids) {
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
    BitSet lids = new BitSet();
    left.forEach(group -> group.members().forEach(port -> lids.set(port.lid())));
    if (rest.keepsRoutes(whole, lids)) {
      // No link has gained a route, so nobody is slowed.
      return new Harm(1 - routesLeft, Map.of(), cutAtOneSwitch(rest, left));
    }
    // Like is compared with like: the routes of the survivors, before and after.
    boolean areIntact =
        left.stream().allMatch(group -> group.size() == groups.get(group.index()).size());
    TransferTimes before = areIntact ? asFound : new TransferTimes(whole, left, ports - 1);
    TransferTimes after = new TransferTimes(rest, left, portsLeft - 1);
    ByPair delay = compared(before::endToEnd, after::endToEnd, change -> Math.max(0, change));
    Map<Integer, Double> lostByGroup = new TreeMap<>();
    double slowdown = 0;
    for (HostGroup one : left) {
      double sum = 0;
      for (HostGroup other : left) {
        sum += delay.of(one, other) * other.size();
      }
      double own = 1 + sum / (portsLeft - 1);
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
                        compared(before::betweenSwitches, after::betweenSwitches, Math::abs)))
            .or(() -> cutAtOneSwitch(rest, left)));
  }

  /** The change in a pair's time, as a share of the former: the mean of both directions. */
  private static ByPair compared(ByPair before, ByPair after, DoubleUnaryOperator counted) {
    ByPair oneWay =
        (from, to) ->
            from.index() == to.index()
                ? 0
                : counted.applyAsDouble(after.of(from, to) / before.of(from, to) - 1);
    return (one, other) -> (oneWay.of(one, other) + oneWay.of(other, one)) / 2;
  }

  private Optional<Harm.Cut> cut(RoutedPart rest, List<HostGroup> left, ByPair delay) {
    int one = 0;
    int other = 0;
    double most = LEAST_DELAY;
    for (int from = 0; from < left.size(); from++) {
      for (int to = from + 1; to < left.size(); to++) {
        double sum =
            delay.of(left.get(from), left.get(to)) * left.get(from).size() * left.get(to).size();
        if (sum > most) {
          most = sum;
          one = from;
          other = to;
        }
      }
    }
    return one == other
        ? Optional.empty()
        : cutAround(left.get(one), left.get(other), rest, left, delay);
  }

  /**
   * Two leaves alone cannot fill the links between their pods, so each group that shares the fate
   * of one of them joins its side.
   */
  private Optional<Harm.Cut> cutAround(
      HostGroup one, HostGroup other, RoutedPart rest, List<HostGroup> left, ByPair delay) {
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
    List<Integer> all = left.stream().map(HostGroup::sw).toList();
    return all.stream()
        .filter(sw -> rest.trunkGbps(sw) < whole.trunkGbps(sw))
        .min(Comparator.comparingDouble(sw -> rest.trunkGbps(sw) / whole.trunkGbps(sw)))
        .flatMap(
            hit ->
                ifItFalls(rest, List.of(hit), all.stream().filter(sw -> !sw.equals(hit)).toList()));
  }

  private Optional<Harm.Cut> ifItFalls(RoutedPart rest, List<Integer> one, List<Integer> other) {
    return Optional.of(
            new Harm.Cut(one, other, whole.capacity(one, other), rest.capacity(one, other)))
        .filter(cut -> cut.afterGbps() < cut.beforeGbps());
  }

  private static int ports(List<HostGroup> groups) {
    return groups.stream().mapToInt(HostGroup::size).sum();
  }
}
