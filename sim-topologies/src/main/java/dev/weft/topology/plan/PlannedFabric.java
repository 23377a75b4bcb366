package dev.weft.topology.plan;

import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** A plan's cables between the nodes of a fabric, and between stand-ins for those that it lacks. */
public final class PlannedFabric {
  private record Cable(PortRef farEnd, Location location) {}

  private final Topology fabric;
  private final Map<String, Integer> indexes = new HashMap<>();

  /** For each node, the end that has its highest port. */
  private final List<PlanPorts.Port> nodes = new ArrayList<>();

  private final Map<PortRef, Cable> cables = new HashMap<>();
  private final List<Link> links = new ArrayList<>();
  private final Set<PortRef> plannedInFabric = new HashSet<>();

  /** Refuses a port that cannot be understood, or that has two cables. */
  public PlannedFabric(CablingPlan plan, Topology fabric) {
    this.fabric = fabric;
    PlanPorts ports = new PlanPorts(plan, fabric);
    for (CablingPlan.Row row : plan.rows()) {
      PortRef a = add(ports.find(row.start(), row.location()));
      PortRef b = add(ports.find(row.end(), row.location()));
      if (a.equals(b)) {
        throw row.location().error(name(a) + " is cabled to itself");
      }
      boolean isNew = plug(a, b, row.location());
      plug(b, a, row.location());
      if (isNew) {
        links.add(new Link(a, b, Rate.DEFAULT, Mtu.DEFAULT, true));
      }
    }
  }

  /** Whether a link is one that somebody plugs in, and not part of a switch. */
  static boolean isCable(Topology topology, Link link) {
    Node a = topology.node(link.a());
    Node b = topology.node(link.b());
    return !DirectorChip.areJoinedInside(a, b)
        && Stream.of(a, b).noneMatch(node -> node.kind() == NodeKind.CA && !node.isHostAdapter());
  }

  /** The plan, in the order of its rows. Its rates are all assumed. */
  public Topology planned() {
    return new Topology(
        nodes.stream()
            .map(port -> Node.plain(port.kind(), port.name(), port.number(), Rate.DEFAULT))
            .toList(),
        links,
        new PortRef(0, 1));
  }

  /** The fabric without the links inside its switches, unless the plan names their ports. */
  public Topology cabled() {
    return new Topology(
        fabric.nodes(),
        fabric.links().stream()
            .filter(
                link ->
                    isCable(fabric, link)
                        || plannedInFabric.contains(link.a())
                        || plannedInFabric.contains(link.b()))
            .toList(),
        fabric.origin());
  }

  /** The fabric's node that a planned one is by its name. */
  public OptionalInt namesake(int planned) {
    int node = nodes.get(planned).node();
    return node == PlanPorts.ABSENT ? OptionalInt.empty() : OptionalInt.of(node);
  }

  private PortRef add(PlanPorts.Port port) {
    String key = port.node() + " " + DeviceIndex.folded(port.name());
    int index = indexes.computeIfAbsent(key, unseen -> nodes.size());
    if (index == nodes.size()) {
      nodes.add(port);
    } else if (port.number() > nodes.get(index).number()) {
      nodes.set(index, port);
    }
    plannedInFabric.add(new PortRef(port.node(), port.number()));
    return new PortRef(index, port.number());
  }

  /** False if the cable is known, as when it is listed from both ends. */
  private boolean plug(PortRef port, PortRef farEnd, Location at) {
    Cable earlier = cables.putIfAbsent(port, new Cable(farEnd, at));
    if (earlier != null && !earlier.farEnd.equals(farEnd)) {
      throw at.error(
          "%s is cabled twice: to %s here, and to %s at %s",
          name(port), name(farEnd), name(earlier.farEnd), earlier.location);
    }
    return earlier == null;
  }

  private String name(PortRef port) {
    return Words.printable(nodes.get(port.node()).name()) + ":" + port.port();
  }
}
