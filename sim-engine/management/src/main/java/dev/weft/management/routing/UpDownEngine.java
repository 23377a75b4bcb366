package dev.weft.management.routing;

import java.util.List;

/** Up/down routing, with the switches farthest from the hosts on top. */
final class UpDownEngine implements RoutingEngine {
  @Override
  public String name() {
    return "updn";
  }

  @Override
  public Routes route(SwitchGraph graph) {
    Channels channels = new Channels(graph);
    ForwardingTables tables = PortCounting.route(channels, Ranking.byHeight(channels));
    return new Routes(tables, name(), "up/down", List.of());
  }
}
