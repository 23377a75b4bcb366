package dev.weft.simulator;

import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.PartitionGuard;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The way that a packet would take through the tables that the switches now hold.
 *
 * @param exits the ports by which it leaves each node
 * @param fault why it does not arrive, if it does not
 */
public record RouteWalk(List<PortRef> exits, Optional<String> fault) {
  /** Follows data from one end port to the base LID of another. */
  public static RouteWalk between(Testbed testbed, PortRef from, PortRef to) {
    return between(testbed, from, to, testbed.port(to).info().get(PortInfo.LID));
  }

  /** Follows data from one end port to any of the LIDs of another. */
  public static RouteWalk between(Testbed testbed, PortRef from, PortRef to, int lid) {
    Topology topology = testbed.topology();
    List<PortRef> exits = new ArrayList<>();

    if (lid == Lids.NONE) {
      return failed(exits, topology.name(to) + " has no LID");
    }
    PortRef at = from;
    while (!endPort(topology, at).equals(to)) {
      Device device = testbed.device(at.node());
      if (!device.isSwitch() && !exits.isEmpty()) {
        return failed(exits, "LID " + lid + " is routed to " + topology.name(at));
      }
      int number = device.isSwitch() ? device.crossbar().outputPort(lid) : at.port();
      PortRef exit = new PortRef(at.node(), number);
      if (number == 0 || !device.hasPort(number)) {
        return failed(exits, device.node().name() + " has no route to LID " + lid);
      }
      if (exits.contains(exit)) {
        return failed(exits, "the route to LID " + lid + " loops at " + topology.name(exit));
      }
      if (testbed.port(exit).state() != PortState.ACTIVE) {
        return failed(exits, topology.name(exit) + " is " + testbed.port(exit).state());
      }
      exits.add(exit);
      at = testbed.cabling().beyond(exit).orElseThrow();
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

  private static PortRef endPort(Topology topology, PortRef port) {
    return topology.node(port).isSwitch() ? new PortRef(port.node(), 0) : port;
  }

  private static RouteWalk failed(List<PortRef> exits, String why) {
    return new RouteWalk(exits, Optional.of(why));
  }
}
