package dev.weft.simulator;

import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.PartitionGuard;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The way that a packet would take through the tables that the switches now hold.
 *
 * @param exits the ports by which it leaves each node
 * @param fault why it does not arrive, if it does not
 */
public record RouteWalk(List<PortRef> exits, Optional<String> fault) {
  private record LiveWiring(Testbed testbed) implements ForwardingPath.Wiring<PortRef> {
    @Override
    public boolean isOnSwitch(PortRef port) {
      return testbed.device(port.node()).isSwitch();
    }

    @Override
    public @Nullable PortRef sibling(PortRef port, int number) {
      return number <= testbed.topology().node(port).portCount()
          ? new PortRef(port.node(), number)
          : null;
    }

    @Override
    public @Nullable PortRef beyond(PortRef exit) {
      return testbed.port(exit).state() == PortState.ACTIVE
          ? testbed.cabling().beyond(exit).orElseThrow()
          : null;
    }
  }

  /** Follows data from one end port to the base LID of another. */
  public static RouteWalk between(Testbed testbed, PortRef from, PortRef to) {
    return between(testbed, from, to, testbed.port(to).info().get(PortInfo.LID));
  }

  /** Follows data from one end port to any of the LIDs of another. */
  public static RouteWalk between(Testbed testbed, PortRef from, PortRef to, int lid) {
    Topology topology = testbed.topology();
    if (lid == Lids.NONE) {
      return failed(List.of(), topology.name(to) + " has no LID");
    }
    ForwardingPath<PortRef> path =
        ForwardingPath.follow(
            from,
            from.equals(to),
            new LiveWiring(testbed),
            at ->
                at.node() == to.node() ? 0 : testbed.device(at.node()).crossbar().outputPort(lid));
    List<PortRef> exits = path.exits();
    if (!path.arrivesAt(to)) {
      return failed(exits, whyLost(testbed, path, lid));
    }
    int[] keys =
        testbed.port(from).partitions().keysTakenBy(testbed.port(to).partitions()).toArray();
    if (keys.length == 0) {
      return failed(exits, "they share no partition in which one is a full member");
    }
    Optional<String> fault = Optional.empty();
    for (int key : keys) {
      fault =
          enforcer(testbed, exits, key)
              .map(port -> "%s stops P_Key 0x%04x".formatted(topology.name(port), key));
      if (fault.isEmpty()) {
        break;
      }
    }
    return new RouteWalk(exits, fault);
  }

  /** The first switch port on the way that does not let a key pass. */
  private static Optional<PortRef> enforcer(Testbed testbed, List<PortRef> exits, int key) {
    for (PortRef exit : exits) {
      if (!PartitionGuard.letsOut(testbed.port(exit), key)) {
        return Optional.of(exit);
      }
      PortRef arrival = testbed.cabling().beyond(exit).orElseThrow();
      if (!PartitionGuard.letsIn(testbed.port(arrival), key)) {
        return Optional.of(arrival);
      }
    }
    return Optional.empty();
  }

  private static String whyLost(Testbed testbed, ForwardingPath<PortRef> path, int lid) {
    Node node = testbed.topology().node(path.last());
    String port = testbed.topology().name(path.last());
    return switch (path.end()) {
      case LOOP -> "the route to LID " + lid + " loops at " + port;
      case LINK_DOWN -> port + " is " + testbed.port(path.last()).state();
      case ARRIVED, NO_ROUTE ->
          node.isSwitch()
              ? node.name() + " has no route to LID " + lid
              : "LID " + lid + " is routed to " + port;
    };
  }

  private static RouteWalk failed(List<PortRef> exits, String why) {
    return new RouteWalk(exits, Optional.of(why));
  }
}
