package dev.weft.management.sm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.BreadthFirst;
import dev.weft.topology.Guids;
import dev.weft.topology.capture.NodeNameMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which links a drain takes out of use. Every switch stays within reach, so a drained one
 * keeps one link, which no route passes on from.
 */
final class DrainedLinks {
  private final Subnet subnet;
  private final Consumer<Problem> problems;
  private final Set<SubnetNode> switches = new LinkedHashSet<>();
  private final Set<SubnetPort> namedPorts = new HashSet<>();

  /** For each switch, those that it is joined to so far, in one shared list. */
  private final Map<SubnetNode, List<SubnetNode>> parts = new HashMap<>();

  private DrainedLinks(Subnet subnet, Consumer<Problem> problems) {
    this.subnet = subnet;
    this.problems = problems;
  }

  /**
   * Marks the ports at both ends of those links. A part that is not there is reported only while it
   * is new, since a switch is away while it reboots.
   */
  static void mark(
      Subnet subnet, Drain drain, Consumer<Problem> problems, Predicate<Drain.Part> isNew) {
    DrainedLinks links = new DrainedLinks(subnet, problems);
    Map<String, SubnetNode> byName = new HashMap<>();
    subnet.names(NodeNameMap.NONE).forEach((node, name) -> byName.put(name, node));
    subnet.switches().forEach(node -> byName.put(Guids.format(node.guid()), node));
    for (Drain.Part part : drain.parts().keySet()) {
      if (!links.add(byName.get(part.node()), part.port()) && isNew.test(part)) {
        problems.accept(
            Problem.at(
                part,
                "it cannot be drained, as the subnet has no such "
                    + (part.port() == 0 ? "switch" : "link between switches")));
      }
    }
    links.markAll();
  }

  private boolean add(@Nullable SubnetNode node, int port) {
    if (node == null
        || !node.isSwitch()
        || port > node.portCount()
        || (port != 0 && !leadsToSwitch(node.port(port)))) {
      return false;
    }
    if (port == 0) {
      switches.add(node);
    } else {
      namedPorts.addAll(List.of(node.port(port), node.port(port).farEnd()));
    }
    return true;
  }

  private void markAll() {
    List<SubnetPort> ends =
        subnet.switches().stream()
            .flatMap(node -> node.physicalPorts().stream())
            .filter(DrainedLinks::leadsToSwitch)
            .toList();
    ends.forEach(
        port ->
            port.setDrained(
                namedPorts.contains(port)
                    || switches.contains(port.node())
                    || switches.contains(port.farEnd().node())));
    for (List<SubnetNode> part :
        BreadthFirst.parts(
            subnet.switches(),
            node ->
                node.physicalPorts().stream()
                    .filter(port -> leadsToSwitch(port) && !port.isDrained())
                    .map(port -> port.farEnd().node()))) {
      List<SubnetNode> shared = new ArrayList<>(part);
      part.forEach(node -> parts.put(node, shared));
    }
    // A link between two drained switches is the last to be kept, since routes would pass through
    // one.
    ends.stream()
        .filter(SubnetPort::isDrained)
        .sorted(
            Comparator.comparing(this::joinsDrainedSwitches).thenComparing(namedPorts::contains))
        .forEach(this::keepIfNeeded);
  }

  private void keepIfNeeded(SubnetPort port) {
    List<SubnetNode> near = requireNonNull(parts.get(port.node()));
    List<SubnetNode> far = requireNonNull(parts.get(port.farEnd().node()));
    if (near.get(0).equals(far.get(0))) {
      return;
    }
    if (isNeeded(near)
        && isNeeded(far)
        && !isOwnLink(port, near)
        && !isOwnLink(port.farEnd(), far)) {
      problems.accept(
          Problem.at(
              port,
              "its link cannot be drained, as there is no other way to ",
              port.farEnd().node()));
    }
    port.setDrained(false);
    port.farEnd().setDrained(false);
    near.addAll(far);
    far.forEach(node -> parts.put(node, near));
  }

  private boolean joinsDrainedSwitches(SubnetPort port) {
    return switches.contains(port.node()) && switches.contains(port.farEnd().node());
  }

  /** Whether this is the one link that a drained switch keeps to those in use. */
  private boolean isOwnLink(SubnetPort port, List<SubnetNode> part) {
    return part.size() == 1 && switches.contains(port.node()) && !joinsDrainedSwitches(port);
  }

  /** Whether hosts' traffic may have to get there. */
  private boolean isNeeded(List<SubnetNode> part) {
    return !switches.containsAll(part)
        || part.stream()
            .flatMap(node -> node.physicalPorts().stream())
            .anyMatch(port -> port.peer() != null && port.farEnd().node().carriesTraffic());
  }

  private static boolean leadsToSwitch(SubnetPort port) {
    return port.peer() != null && port.farEnd().node().isSwitch();
  }
}
