package dev.weft.simulator;

import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.graph.ForwardingPaths;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.PartitionGuard;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The way that a packet would take through the tables that the switches now hold.
 *
 * @param exits the ports by which it leaves each node, if it keeps its order or goes astray
 * @param possibleExits those of all the ways that adaptive routing may give it
 * @param fault why it does not arrive, if it does not
 */
public record RouteWalk(List<PortRef> exits, List<PortRef> possibleExits, Optional<String> fault) {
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
      return new RouteWalk(List.of(), List.of(), Optional.of(topology.name(to) + " has no LID"));
    }
    LiveWiring wiring = new LiveWiring(testbed);
    ToIntFunction<PortRef> steady =
        at -> at.node() == to.node() ? 0 : steadyPort(testbed.device(at.node()), lid);
    ForwardingPath<PortRef> path = ForwardingPath.follow(from, from.equals(to), wiring, steady);
    List<PortRef> possible = path.exits();
    if (path.arrivesAt(to)
        && possible.stream()
            .anyMatch(exit -> livePorts(testbed.device(exit.node()), lid).count() > 1)) {
      ForwardingPaths<PortRef> all =
          ForwardingPaths.follow(
              from,
              wiring,
              at ->
                  ForwardingPaths.choices(
                      livePorts(testbed.device(at.node()), lid), at.port(), steady.applyAsInt(at)),
              to::equals);
      path = all.stray().orElse(path);
      possible = all.exits();
    }
    return new RouteWalk(
        path.exits(),
        possible,
        path.arrivesAt(to)
            ? partitionFault(testbed, from, to, possible)
            : Optional.of(whyLost(testbed, path, lid)));
  }

  /** The time of the hops from one end port to another. */
  static long latencyPs(Testbed testbed, PortRef from, PortRef to) {
    int lid = testbed.port(to).info().get(PortInfo.LID);
    ToIntFunction<PortRef> steady = at -> steadyPort(testbed.device(at.node()), lid);
    return ForwardingPath.follow(from, from.equals(to), new LiveWiring(testbed), steady)
        .exits()
        .stream()
        .mapToLong(exit -> testbed.port(exit).link().hopPs())
        .sum();
  }

  private static int steadyPort(Device device, int lid) {
    return device
        .adaptiveRouting()
        .map(router -> router.steadyPort(lid))
        .orElseGet(() -> device.crossbar().outputPort(lid));
  }

  private static IntStream livePorts(Device device, int lid) {
    return device
        .adaptiveRouting()
        .map(router -> router.livePorts(lid))
        .orElseGet(IntStream::empty);
  }

  private static Optional<String> partitionFault(
      Testbed testbed, PortRef from, PortRef to, List<PortRef> exits) {
    int[] keys =
        testbed.port(from).partitions().keysTakenBy(testbed.port(to).partitions()).toArray();
    if (keys.length == 0) {
      return Optional.of("they share no partition in which one is a full member");
    }
    Optional<String> fault = Optional.empty();
    for (int key : keys) {
      fault =
          enforcer(testbed, exits, key)
              .map(port -> "%s stops P_Key 0x%04x".formatted(testbed.topology().name(port), key));
      if (fault.isEmpty()) {
        break;
      }
    }
    return fault;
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
}
