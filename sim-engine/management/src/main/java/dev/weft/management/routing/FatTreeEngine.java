package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import java.util.List;

/** The closed form for regular fat trees. It leaves any other fabric to {@link AutoEngine}. */
final class FatTreeEngine implements RoutingEngine {
  @Override
  public String name() {
    return "ftree";
  }

  @Override
  public RoutingResult route(SwitchGraph graph) {
    ChannelIndex channels = new ChannelIndex(graph);
    try {
      RegularTree tree = new RegularTree(channels);
      return new RoutingResult(
          FatTreeRoutes.route(channels, tree), name(), method(tree), List.of());
    } catch (RegularTree.IrregularException e) {
      RoutingResult routes = new AutoEngine().route(graph);
      String warning =
          "ftree fell back to auto: the fabric is not a regular fat tree, because "
              + e.getMessage();
      return new RoutingResult(routes.tables(), routes.engine(), routes.method(), List.of(warning));
    }
  }

  static String method(RegularTree tree) {
    return tree.levels.size() + "-level fat tree";
  }
}
