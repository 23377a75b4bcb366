package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import java.util.List;
import java.util.function.Function;

/** An engine that routes by {@link PortCounting} under a ranking of its own. */
record PortCountingEngine(String name, String method, Function<ChannelIndex, Ranking> ranking)
    implements RoutingEngine {
  /** Shortest paths, whether or not they form credit loops. */
  static final RoutingEngine MIN_HOP =
      new PortCountingEngine("minhop", "shortest paths", Ranking::flat);

  /** Up/down routing, with the switches farthest from the hosts on top. */
  static final RoutingEngine UP_DOWN = new PortCountingEngine("updn", "up/down", Ranking::byHeight);

  @Override
  public RoutingResult route(SwitchGraph graph) {
    ChannelIndex channels = new ChannelIndex(graph);
    return new RoutingResult(
        PortCounting.route(channels, ranking.apply(channels)), name, method, List.of());
  }
}
