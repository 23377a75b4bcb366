package dev.weft.topology;

import dev.weft.topology.input.Location;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects nodes and cables from any source, and refuses what no fabric could be. Until {@link
 * #build}, a {@link PortRef} refers to a node by the index that {@link #add} returned.
 */
public final class TopologyBuilder {
  private static final int NOBODY = -1;

  private static final class Declared {
    final Node node;
    final Location location;
    final @Nullable Location[] cabledAt;
    boolean hasCable;

    Declared(Node node, Location location) {
      this.node = node;
      this.location = location;
      this.cabledAt = new Location[node.portCount() + 1];
    }
  }

  private final Location source;
  private final List<Declared> declared = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final Map<String, Integer> byName = new HashMap<>();
  private final Long2IntOpenHashMap guidOwners = new Long2IntOpenHashMap();
  private final List<DuplicateGuids.Clash> clashes = new ArrayList<>();
  private int lidsNeeded;
  private @Nullable PortRef origin;

  /** Starts an empty fabric. Faults that belong to no line are blamed on {@code source}. */
  public TopologyBuilder(Location source) {
    this.source = source;
    guidOwners.defaultReturnValue(NOBODY);
  }

  /** Adds a node and returns its index. Its rate is later raised to that of its best link. */
  public int add(Node node, Location location) {
    checkSize(node, location);
    int index = declared.size();
    Integer namesake = byName.putIfAbsent(node.name(), index);
    if (namesake != null) {
      throw location.error(
          "'" + node.name() + "' is already defined at " + declared.get(namesake).location);
    }
    declared.add(new Declared(node, location));
    claimGuids(index);
    // An end node counts for one port at once, so that a flood of nodes is refused early.
    needLids(node.isSwitch() ? 1 << node.endPort(0).lmc() : 1, location);
    return index;
  }

  /** Adds a cable, with its ends in either order. Its MTU is lowered to that of its nodes. */
  public void link(Link link, Location location) {
    PortRef a = link.a();
    PortRef b = link.b();
    if (a.compareTo(b) == 0) { // A record's equals is slow to start.
      throw location.error("port " + name(a) + " is cabled to itself");
    }
    plug(a, location);
    plug(b, location);
    Mtu mtu = link.mtu().min(node(a.node()).mtu()).min(node(b.node()).mtu());
    links.add(mtu == link.mtu() ? link : new Link(a, b, link.rate(), mtu, link.isRateAssumed()));
  }

  /** Chooses {@link Topology#origin()}, which is otherwise {@link PortFinder#defaultOrigin}. */
  public void origin(PortRef port) {
    origin = port;
  }

  public Node node(int index) {
    return declared.get(index).node;
  }

  public Topology build() {
    if (declared.isEmpty()) {
      throw source.error("no switches or hosts are defined");
    }
    if (!clashes.isEmpty()) {
      throw new DuplicateGuids(clashes);
    }
    Rate[] rates = new Rate[declared.size()];
    for (int i = 0; i < rates.length; i++) {
      rates[i] = node(i).rate();
    }
    for (Link link : links) {
      rates[link.a().node()] = rates[link.a().node()].max(link.rate());
      rates[link.b().node()] = rates[link.b().node()].max(link.rate());
    }
    List<Node> nodes = new ArrayList<>(declared.size());
    int[] position = new int[declared.size()];
    for (int index : nodeOrder()) {
      position[index] = nodes.size();
      nodes.add(node(index).with(rates[index], node(index).mtu()));
    }
    List<Link> sorted = new ArrayList<>(links.size());
    for (Link link : links) {
      PortRef a = moved(link.a(), position);
      PortRef b = moved(link.b(), position);
      sorted.add(new Link(a, b, link.rate(), link.mtu(), link.isRateAssumed()).ordered());
    }
    sorted.sort(Comparator.comparing(Link::a));
    return new Topology(
        nodes,
        sorted,
        origin == null ? PortFinder.defaultOrigin(nodes, sorted) : moved(origin, position));
  }

  private List<Integer> nodeOrder() {
    List<Integer> order = new ArrayList<>(declared.size());
    for (NodeKind kind : NodeKind.values()) {
      Map<String, List<Integer>> byHost = new LinkedHashMap<>();
      for (int index = 0; index < declared.size(); index++) {
        if (node(index).kind() == kind) {
          byHost.computeIfAbsent(node(index).host(), host -> new ArrayList<>(1)).add(index);
        }
      }
      byHost.values().forEach(order::addAll);
    }
    return order;
  }

  private static PortRef moved(PortRef port, int[] position) {
    return new PortRef(position[port.node()], port.port());
  }

  private static void checkSize(Node node, Location location) {
    if (node.portCount() < 1 || node.portCount() > Node.MAX_PORTS) {
      throw location.error(
          "%s has %d ports; a node has 1 to %d", node.name(), node.portCount(), Node.MAX_PORTS);
    }
    if (node.description().getBytes(StandardCharsets.UTF_8).length > Node.MAX_DESCRIPTION_BYTES) {
      throw location.error(
          "the description of %s is longer than the %d bytes of a NodeDescription",
          node.name(), Node.MAX_DESCRIPTION_BYTES);
    }
  }

  /** A node may share its GUID with one of its own ports, and with nothing else. */
  private void claimGuids(int index) {
    Node node = node(index);
    claim(node.guid(), index);
    boolean isShared = false;
    for (EndPort port : node.endPorts()) {
      if (port.guid() == node.guid() && !isShared) {
        isShared = true;
      } else {
        claim(port.guid(), index);
      }
    }
  }

  private void claim(long guid, int index) {
    Declared claimant = declared.get(index);
    if (guid == 0) {
      throw claimant.location.error(claimant.node.name() + " has a GUID of 0");
    }
    int owner = guidOwners.put(guid, index);
    if (owner != NOBODY) {
      List<String> nodes = List.of(node(owner).name(), claimant.node.name());
      // The ports' GUIDs follow from the node's, so one mistake would clash at each of them.
      if (!clashes.isEmpty() && clashes.get(clashes.size() - 1).nodes().equals(nodes)) {
        return;
      }
      String other = owner == index ? "another of its ports" : node(owner).name();
      boolean isOfNodes = guid == claimant.node.guid() && guid == node(owner).guid();
      String hint =
          isOfNodes ? "" : " (unless given its own, a port has its node's GUID plus its number)";
      String cause =
          "duplicate GUID %s: %s has it, and so has %s at %s%s"
              .formatted(
                  Guids.format(guid), nodes.get(1), other, declared.get(owner).location, hint);
      clashes.add(new DuplicateGuids.Clash(nodes, claimant.location, cause));
    }
  }

  private void plug(PortRef port, Location location) {
    Declared owner = declared.get(port.node());
    if (port.port() < 1 || port.port() > owner.node.portCount()) {
      throw location.error(PortFinder.noSuchPort(owner.node, port.port()));
    }
    Location earlier = owner.cabledAt[port.port()];
    if (earlier != null) {
      throw location.error(
          "port " + name(port) + " is cabled twice; its first cable is at " + earlier);
    }
    if (!owner.node.isSwitch()) {
      int counted = owner.hasCable ? 0 : 1;
      needLids((1 << owner.node.endPort(port.port()).lmc()) - counted, location);
    }
    owner.cabledAt[port.port()] = location;
    owner.hasCable = true;
  }

  private void needLids(int count, Location location) {
    lidsNeeded += count;
    if (lidsNeeded > Lids.MAX_UNICAST) {
      throw location.error(
          "the fabric needs more than the 49,151 LIDs of a subnet"
              + " (one for each switch and 2^LMC for each cabled adapter port)");
    }
  }

  private String name(PortRef port) {
    return node(port.node()).name() + ":" + port.port();
  }
}
