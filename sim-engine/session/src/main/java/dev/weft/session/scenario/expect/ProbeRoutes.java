package dev.weft.session.scenario.expect;

import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.simulator.Testbed;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;

/** Where a scenario's own requests start, and how they get to their ends. */
final class ProbeRoutes {
  private record Place(PortRef port, DirectedRoute route) {}

  private ProbeRoutes() {}

  static PortRef usual(Testbed testbed) {
    return testbed.managers().masters().stream().findFirst().orElse(testbed.topology().origin());
  }

  /** The shortest way over links that are up, to a port of an end node or to any of a switch. */
  static Optional<DirectedRoute> route(Testbed testbed, PortRef from, PortRef to) {
    Set<Integer> passed = new HashSet<>();
    Queue<Place> queue = new ArrayDeque<>(List.of(new Place(from, DirectedRoute.LOCAL)));
    while (!queue.isEmpty()) {
      Place at = queue.remove();
      Node node = testbed.topology().node(at.port);
      if (node.isSwitch() ? at.port.node() == to.node() : at.port.equals(to)) {
        return Optional.of(at.route);
      }
      if (!at.route.canExtend()
          || (node.isSwitch() ? !passed.add(at.port.node()) : at.route.hops() > 0)) {
        continue;
      }
      IntStream exits =
          node.isSwitch()
              ? IntStream.rangeClosed(1, node.portCount())
              : IntStream.of(at.port.port());
      exits.forEach(
          exit ->
              testbed
                  .cabling()
                  .beyond(new PortRef(at.port.node(), exit))
                  .ifPresent(next -> queue.add(new Place(next, at.route.then(exit)))));
    }
    return Optional.empty();
  }
}
