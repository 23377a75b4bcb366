package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;

/** A pure function from a graph to tables. */
public interface RoutingEngine {
  /** The name that {@code --routing} takes. */
  String name();

  /**
   * Routes every LID from every switch that has a path to it. Parallel work runs in the caller's
   * fork-join pool, and the result does not depend on that pool's size.
   */
  RoutingResult route(SwitchGraph graph);
}
