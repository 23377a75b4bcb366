package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import java.util.HashSet;
import java.util.Set;

/** Where the packets of bad routes are dropped, and so where counters say nothing new. */
final class BadRouteEnds {
  private final Set<SubnetNode> switches = new HashSet<>();
  private final Set<SubnetPort> exits = new HashSet<>();

  BadRouteEnds(CheckContext check) {
    if (check.hasFound(
        FindingKind.UNREACHABLE, FindingKind.BAD_PORT_GROUP, FindingKind.SEVERAL_MASTERS)) {
      ActiveRoutes forwarding = check.forwarding();
      forwarding.routes().losses().forEach((end, loss) -> add(forwarding, end, loss.destinations));
      forwarding
          .groupRoutes()
          .ifPresent(
              routes -> routes.losses().forEach((end, targets) -> add(forwarding, end, targets)));
    }
  }

  /** A switch counts what it cannot relay at whichever port the packet came in. */
  boolean isAtSwitchOf(SubnetPort port) {
    return switches.contains(port.node());
  }

  /** Whether bad routes leave by this port for nowhere, for a wrong adapter or round a loop. */
  boolean isExit(SubnetPort port) {
    return exits.contains(port);
  }

  /** Whether this is an adapter's port that gets packets for others. */
  boolean isWrongAdapter(SubnetPort port) {
    return !port.node().isSwitch() && exits.contains(port.peer());
  }

  private void add(ActiveRoutes forwarding, AllRoutes.Break end, Set<Destination> targets) {
    SubnetNode node = forwarding.node(end.sw());
    if (end.isLoop()) {
      for (Destination to : targets) {
        for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
          addLoop(forwarding, end.sw(), lid);
        }
      }
    } else if (end.port() >= 1 && end.port() <= node.portCount()) {
      switches.add(node);
      exits.add(node.port(end.port()));
    } else if (forwarding.tables().get(end.sw()).isUnicastComplete()) {
      switches.add(node);
    }
  }

  /** Adds nothing unless the route comes back, since only some LIDs of a port may loop. */
  private void addLoop(ActiveRoutes forwarding, int first, int lid) {
    SwitchGraph graph = forwarding.graph();
    Set<SubnetPort> way = new HashSet<>();
    int sw = first;
    do {
      int port = forwarding.exits().steady(sw, lid);
      if (port > graph.portCount(sw)
          || graph.peer(sw, port) == SwitchGraph.NO_SWITCH
          || !way.add(forwarding.node(sw).port(port))) {
        return;
      }
      sw = graph.peer(sw, port);
    } while (sw != first);
    exits.addAll(way);
    way.forEach(port -> switches.add(port.node()));
  }
}
