package dev.weft.management.routing;

import java.util.List;

/** Shortest paths, whether or not they form credit loops. */
final class MinHopEngine implements RoutingEngine {
  @Override
  public String name() {
    return "minhop";
  }

  @Override
  public Routes route(SwitchGraph graph) {
    Channels channels = new Channels(graph);
    ForwardingTables tables = PortCounting.route(channels, Ranking.flat(channels));
    return new Routes(tables, name(), "shortest paths", List.of());
  }
}
