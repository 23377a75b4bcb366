package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RepairForecast;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A connected part of a subnet, with its routes and its links' rates. */
final class RoutedPart {
  private final RepairForecast.Routes routes;
  private final int[] former;
  private final int[] numbers;
  private final double[][] gbps;

  /** Empty if routes are static. */
  private final Optional<SpreadRoutes> spread;

  /**
   * @param former by switch of the part: its number in the whole
   * @param gbps by switch of the whole, then by port
   */
  RoutedPart(RepairForecast.Routes routes, int[] former, double[][] gbps, boolean isAdaptive) {
    this.routes = routes;
    this.former = former;
    this.gbps = Arrays.stream(former).mapToObj(sw -> gbps[sw]).toArray(double[][]::new);
    spread =
        isAdaptive
            ? routes.groups().map(groups -> new SpreadRoutes(routes, groups, this.gbps))
            : Optional.empty();
    numbers = new int[gbps.length];
    Arrays.fill(numbers, SwitchGraph.NO_SWITCH);
    for (int sw = 0; sw < former.length; sw++) {
      numbers[former[sw]] = sw;
    }
  }

  RepairForecast.Load busiest() {
    return spread.map(SpreadRoutes::busiest).orElseGet(routes::busiest);
  }

  /** For one thread. */
  RouteTimes times() {
    return spread.map(SpreadRoutes::times).orElseGet(() -> new SlowestLinks(this));
  }

  RepairForecast.Routes routes() {
    return routes;
  }

  /** The part's number for a switch of the whole, or {@link SwitchGraph#NO_SWITCH}. */
  int number(int whole) {
    return numbers[whole];
  }

  int wholeSwitchCount() {
    return numbers.length;
  }

  int former(int sw) {
    return former[sw];
  }

  double gbps(int sw, int port) {
    return gbps[sw][port];
  }

  boolean isStatic() {
    return spread.isEmpty();
  }

  /** The rates of all links from a switch of the whole to other switches. */
  double trunkGbps(int whole) {
    int sw = number(whole);
    SwitchGraph graph = routes.graph();
    return IntStream.rangeClosed(1, graph.portCount(sw))
        .filter(port -> graph.peer(sw, port) != SwitchGraph.NO_SWITCH)
        .mapToDouble(port -> gbps[sw][port])
        .sum();
  }

  /** What the links can carry from some switches of the whole to others. */
  double capacity(List<Integer> from, List<Integer> to) {
    return MaxFlow.gbps(
        routes.graph(),
        gbps,
        from.stream().mapToInt(this::number).toArray(),
        to.stream().mapToInt(this::number).toArray());
  }
}
