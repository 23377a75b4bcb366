package dev.weft.session.analysis.whatif;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** The groups of a whole subnet, sorted into {@link Pod}s. Thread-safe. */
final class Pods {
  /** With fewer groups in a pod on average, too little is shared to pay for the memory. */
  private static final int LEAST_SIZE = 3;

  /**
   * A {@code double} has 29 more bits than a {@code float}. While a sum is no more than this many
   * times its least term, nothing is rounded, so the order of the terms does not matter.
   */
  private static final double EXACT_RATIO = 0x1p27;

  private final RoutedPart whole;
  private final Receivers receivers;
  private final List<Pod> pods;

  /**
   * By the place of a receiver: the switches that any pod's routes to it have {@link Pod#crossed}.
   */
  private final BitSet[] crossed;

  /** The most that there are from one group to another. */
  private final double routesPerPair;

  private Pods(RoutedPart whole, Receivers receivers, List<Pod> pods, double routesPerPair) {
    this.whole = whole;
    this.receivers = receivers;
    this.pods = pods;
    LinkTimes indexes = new LinkTimes(whole.routes().graph(), whole);
    crossed = new BitSet[receivers.count()];
    for (int place = 0; place < crossed.length; place++) {
      crossed[place] = new BitSet();
      for (Pod pod : pods) {
        pod.crossed(place, indexes).forEach(crossed[place]::set);
      }
    }
    this.routesPerPair = routesPerPair;
  }

  /** Empty unless routes are static, and many groups share them. */
  static Optional<Pods> of(RoutedPart whole, List<HostGroup> groups, int routesPerHost) {
    if (!whole.isStatic() || groups.isEmpty()) {
      return Optional.empty();
    }
    Receivers receivers = new Receivers(groups, routesPerHost);
    List<List<HostGroup>> sorted = new ArrayList<>();
    for (HostGroup group : groups) {
      sorted.stream()
          .filter(pod -> fits(group, pod, whole, receivers))
          .findFirst()
          .ifPresentOrElse(
              pod -> pod.add(group), () -> sorted.add(new ArrayList<>(List.of(group))));
      if (sorted.size() * LEAST_SIZE > groups.size()) {
        return Optional.empty();
      }
    }
    List<Pod> pods =
        sorted.stream().map(pod -> new Pod(pod, whole, receivers, routesPerHost)).toList();
    double largest = groups.stream().mapToInt(HostGroup::size).max().orElseThrow();
    return Optional.of(new Pods(whole, receivers, pods, largest * largest));
  }

  /**
   * The times in a part that has lost no host port. Empty unless they are sure to equal the {@link
   * FollowedTimes} to the last bit, by which ties are broken.
   */
  Optional<TransferTimes> timesIn(RoutedPart rest) {
    LinkTimes links = new LinkTimes(whole.routes().graph(), rest);
    return rest.isStatic() && links.spread(receivers.times) * routesPerPair <= EXACT_RATIO
        ? Optional.of(new PodTimes(pods, crossed, receivers, rest, links))
        : Optional.empty();
  }

  /** The last group stands in for the first one's routes to its own hosts. */
  private static boolean fits(
      HostGroup group, List<HostGroup> pod, RoutedPart whole, Receivers receivers) {
    return Pod.areAlike(group, pod.get(0), whole, receivers)
        && Pod.areAlike(group, pod.get(pod.size() - 1), whole, receivers);
  }
}
