package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RoutingEngines;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;

/** The busiest link carries far more routes than it would with other tables on the same cables. */
final class UnbalancedRoutes implements FindingRule {
  private static final double TOLERATED = 1.5;

  @Override
  public void run(CheckContext check) {
    // A repair moves only the routes that it must, and so leaves them uneven.
    if (check.hasFound(
        FindingKind.SEVERAL_MASTERS, FindingKind.UNREACHABLE, FindingKind.MISSING_LINK)) {
      return;
    }
    ActiveRoutes forwarding = check.forwarding();
    SwitchGraph graph = forwarding.graph();
    AllRoutes routes = forwarding.routes();
    long busiest = routes.busiest();
    if (busiest <= TOLERATED * RoutingEngines.leastBusiestLink(graph)) {
      return;
    }
    RoutingPlan better =
        RoutingEngines.named(RoutingEngines.DEFAULT).orElseThrow().route(graph).tables();
    long possible = new AllRoutes(graph, better::port).busiest();
    if (busiest <= TOLERATED * possible) {
      return;
    }
    List<SubnetPort> ports = new ArrayList<>();
    for (int sw = 0; sw < graph.switchCount(); sw++) {
      for (SubnetPort port : forwarding.node(sw).physicalPorts()) {
        if (routes.load(sw, port.number()) == busiest) {
          ports.add(port);
        }
      }
    }
    check.warning(
        FindingKind.UNBALANCED_ROUTES,
        ports,
        "%s carries %s between hosts, and with the engine auto no link would carry more than %s"
            .formatted(
                check.name(ports.get(0)),
                Words.count(busiest, "route"),
                Words.count(possible, "route")));
  }
}
