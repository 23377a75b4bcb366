package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.routing.RoutingEngines;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * The busiest link carries far more routes than it would with other tables on the same cables.
 * Links that are out of use, as in a drain, are a cause of their own.
 */
final class UnbalancedRoutes implements FindingRule {
  private static final double TOLERATED = 1.5;

  @Override
  public void run(CheckContext check) {
    // A repair moves only the routes that it must, and so leaves them uneven.
    if (check.hasFound(
        FindingKind.SEVERAL_MASTERS, FindingKind.UNREACHABLE, FindingKind.MISSING_LINK)) {
      return;
    }
    if (check.inspection.portGroups.values().stream().anyMatch(SwitchGroups::spreadsDefaultLevel)) {
      return;
    }
    ActiveRoutes forwarding = check.forwarding();
    SwitchGraph graph = forwarding.graph();
    long busiest = forwarding.routes().busiest();
    if (busiest <= TOLERATED * RoutingEngines.leastBusiestLink(graph)) {
      return;
    }
    long possible = busiestWithAuto(graph);
    if (busiest <= TOLERATED * possible) {
      return;
    }
    UnusedLinks unused = new UnusedLinks(check);
    long possibleInUse =
        unused.isEmpty() ? possible : Math.max(possible, busiestWithAuto(unused.rest()));
    if (possibleInUse > possible) {
      reportUnused(check, unused.outside(check.drain), busiest, possible);
    }
    if (busiest > TOLERATED * possibleInUse) {
      reportBusiest(check, busiest, possibleInUse);
    }
  }

  private static long busiestWithAuto(SwitchGraph graph) {
    RoutingPlan better =
        RoutingEngines.named(RoutingEngines.DEFAULT).orElseThrow().route(graph).tables();
    return new AllRoutes(graph, better::port).busiest();
  }

  private static void reportUnused(
      CheckContext check, List<SubnetPort> links, long busiest, long possible) {
    if (!links.isEmpty()) {
      check.warning(
          FindingKind.UNUSED_LINKS,
          links.stream().flatMap(port -> PortFacts.ends(port).stream()).toList(),
          "%s out of use: %s. The busiest link carries %s between hosts, and with all in use it would carry %s"
              .formatted(
                  Words.count(links.size(), "Active link is", "Active links are"),
                  Words.some(links.stream().map(check::link).toList()),
                  Words.count(busiest, "route"),
                  Words.count(possible, "route")));
    }
  }

  private static void reportBusiest(CheckContext check, long busiest, long possible) {
    ActiveRoutes forwarding = check.forwarding();
    List<SubnetPort> ports = new ArrayList<>();
    for (int sw = 0; sw < forwarding.graph().switchCount(); sw++) {
      for (SubnetPort port : forwarding.node(sw).physicalPorts()) {
        if (forwarding.routes().load(sw, port.number()) == busiest) {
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
