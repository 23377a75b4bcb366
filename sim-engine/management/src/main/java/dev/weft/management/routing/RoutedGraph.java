package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;

/**
 * A subnet as it was at one time, and its routes.
 *
 * @param hasGaps whether a switch may lack a route to a LID that it has a path to
 */
record RoutedGraph(IdentifiedGraph layout, RoutingResult routes, boolean hasGaps) {
  /** With the routes of an engine or of a repair. */
  RoutedGraph(IdentifiedGraph layout, RoutingResult routes) {
    this(layout, routes, false);
  }

  static RoutedGraph withGaps(IdentifiedGraph layout, RoutingResult routes) {
    return new RoutedGraph(layout, routes, true);
  }

  RoutingPlan tables() {
    return routes.tables();
  }

  /** The table of a switch of another layout, which is empty if there was no such switch. */
  byte[] tableOf(IdentifiedGraph other, int sw) {
    int number = other.numberIn(layout, sw);
    return number == SwitchGraph.NO_SWITCH ? new byte[0] : tables().table(number);
  }
}
