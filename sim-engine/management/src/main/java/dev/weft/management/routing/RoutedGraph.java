package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;

/** A subnet as it was at one time, and its routes. */
record RoutedGraph(IdentifiedGraph layout, RoutingResult routes) {
  RoutingPlan tables() {
    return routes.tables();
  }

  /** The table of a switch of another layout, which is empty if there was no such switch. */
  byte[] tableOf(IdentifiedGraph other, int sw) {
    int number = other.numberIn(layout, sw);
    return number == SwitchGraph.NO_SWITCH ? new byte[0] : tables().table(number);
  }
}
