package dev.weft.session.scenario.invariant;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmState;
import dev.weft.simulator.ManagerServices;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.AdaptiveRouter;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The end ports that trained links and switches join. Adapters do not forward, so the ports of one
 * adapter may be in different parts.
 *
 * @param managers those that run in it
 */
public record ConnectedPart(
    Testbed testbed, List<PortRef> endPorts, List<ManagerServices.Status> managers) {
  /** A LID, and the end port that answers to it. */
  record Address(PortRef owner, int lid) {}

  /** The parts that hold a running manager. */
  public static List<ConnectedPart> managed(Testbed testbed) {
    List<ManagerServices.Status> running =
        testbed.managers().all().stream()
            .filter(manager -> manager.state() != SmState.INACTIVE)
            .toList();
    List<ConnectedPart> parts = new ArrayList<>();
    Set<PortRef> seen = new HashSet<>();
    for (ManagerServices.Status first : running) {
      if (!seen.contains(first.placed().port())) {
        Set<PortRef> ports = explore(testbed, first.placed().port());
        seen.addAll(ports);
        parts.add(
            new ConnectedPart(
                testbed,
                List.copyOf(ports),
                running.stream()
                    .filter(manager -> ports.contains(manager.placed().port()))
                    .toList()));
      }
    }
    return parts;
  }

  /** A port whose link is up, but is in none of those parts. */
  public static Optional<PortRef> linkedOutside(Testbed testbed, List<ConnectedPart> parts) {
    Set<PortRef> inside = new HashSet<>();
    parts.forEach(part -> inside.addAll(part.linkedPorts()));
    return testbed.cabling().links().stream()
        .map(Link::a)
        .filter(port -> !inside.contains(port) && beyond(testbed, port).isPresent())
        .findFirst();
  }

  public boolean hasLinks() {
    return !linkedPorts().isEmpty();
  }

  /** Port 0 of each switch. */
  List<PortRef> switches() {
    return endPorts.stream().filter(this::isOnSwitch).toList();
  }

  /** Both ends of every link. */
  List<PortRef> linkedPorts() {
    return endPorts.stream()
        .flatMap(port -> physicalPorts(testbed, port))
        .filter(port -> beyond(port).isPresent())
        .toList();
  }

  /** Every LID that a port holds, those of its LMC included. */
  List<Address> addresses() {
    return endPorts.stream()
        .filter(port -> lid(port) != Lids.NONE)
        .flatMap(
            port ->
                IntStream.range(0, 1 << info(port).get(PortInfo.LMC))
                    .mapToObj(offset -> new Address(port, lid(port) + offset)))
        .toList();
  }

  /**
   * The ports by which a switch may forward a LID: those of its group, or that of its LFT. The
   * switch may have no such port.
   */
  List<PortRef> exits(PortRef onSwitch, int lid) {
    int usual = testbed.device(onSwitch.node()).crossbar().outputPort(lid);
    byte[] group =
        adaptiveRouter(onSwitch).map(router -> router.groups().choices(lid, usual)).orElse(null);
    return group == null || group.length == 0
        ? List.of(new PortRef(onSwitch.node(), usual))
        : IntStream.range(0, group.length)
            .mapToObj(i -> new PortRef(onSwitch.node(), group[i] & 0xFF))
            .toList();
  }

  /** Whether a switch keeps a LID's packets off a port of their group. */
  boolean avoids(PortRef exit, int lid) {
    return adaptiveRouter(exit)
        .map(router -> router.livePorts(lid).noneMatch(port -> port == exit.port()))
        .orElse(false);
  }

  private Optional<AdaptiveRouter> adaptiveRouter(PortRef onSwitch) {
    return testbed.device(onSwitch.node()).adaptiveRouting().filter(AdaptiveRouter::isEnabled);
  }

  /** The end port to which a port's link leads, if it is up. */
  Optional<PortRef> beyond(PortRef port) {
    return beyond(testbed, port);
  }

  boolean isOnSwitch(PortRef port) {
    return testbed.topology().node(port).isSwitch();
  }

  Struct info(PortRef port) {
    return testbed.port(port).info();
  }

  PortState state(PortRef port) {
    return testbed.port(port).state();
  }

  int lid(PortRef endPort) {
    return info(endPort).get(PortInfo.LID);
  }

  String name(PortRef port) {
    return testbed.topology().name(port);
  }

  private static Set<PortRef> explore(Testbed testbed, PortRef start) {
    Set<PortRef> found = new TreeSet<>(List.of(start));
    Queue<PortRef> open = new ArrayDeque<>(found);
    while (!open.isEmpty()) {
      for (PortRef exit : physicalPorts(testbed, open.remove()).toList()) {
        beyond(testbed, exit).filter(found::add).ifPresent(open::add);
      }
    }
    return found;
  }

  private static Stream<PortRef> physicalPorts(Testbed testbed, PortRef endPort) {
    Node node = testbed.topology().node(endPort);
    return node.isSwitch()
        ? IntStream.rangeClosed(1, node.portCount())
            .mapToObj(number -> new PortRef(endPort.node(), number))
        : Stream.of(endPort);
  }

  private static Optional<PortRef> beyond(Testbed testbed, PortRef port) {
    return testbed
        .cabling()
        .beyond(port)
        .map(far -> testbed.topology().node(far).isSwitch() ? new PortRef(far.node(), 0) : far);
  }
}
