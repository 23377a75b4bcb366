package dev.weft.management.sa;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.topology.Lids;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The subnet as the master's last sweep left it. */
public final class SubnetView {
  /** The partitions that the manager has put each end port in. */
  public interface Membership {
    Membership DEFAULT_ONLY = port -> DEFAULT_KEYS;

    List<Integer> keysOf(SubnetPort endPort);
  }

  private static final List<Integer> DEFAULT_KEYS = List.of(PartitionKeys.DEFAULT);

  private static final ForwardingPath.Wiring<SubnetPort> ACTIVE_LINKS =
      ForwardingPath.over(SubnetPort::isActive);

  private final Subnet subnet;
  private final Membership membership;
  private final Int2ObjectMap<SubnetPort> byLid = new Int2ObjectOpenHashMap<>();
  private final Long2ObjectMap<SubnetPort> byGuid = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<List<SubnetPort>> byNodeGuid = new Long2ObjectOpenHashMap<>();
  private final List<SubnetPort> endPorts = new ArrayList<>();
  private final Map<SubnetNode, Lft> tables = new HashMap<>();
  private final Map<SubnetPort, PathCapacity> capacities = new HashMap<>();

  private final Map<PathCapacity, PathCapacity> kindsOfCapacity = new HashMap<>();

  /** The tables are in the order of the subnet's switches. */
  public SubnetView(Subnet subnet, RoutingPlan plan, Membership membership) {
    this.subnet = subnet;
    this.membership = membership;
    for (SubnetPort port : subnet.endPorts()) {
      if (Lids.isUnicast(port.lid())) {
        endPorts.add(port);
        byGuid.put(port.guid(), port);
        byNodeGuid.computeIfAbsent(port.node().guid(), guid -> new ArrayList<>(1)).add(port);
        for (int offset = 0; offset < 1 << port.lmc(); offset++) {
          byLid.put(port.lid() + offset, port);
        }
      }
    }
    subnet.switches().forEach(node -> tables.put(node, plan.lft(tables.size())));
  }

  Subnet subnet() {
    return subnet;
  }

  /** What the route to one of an end port's LIDs can carry, if it arrives. */
  Optional<PathCapacity> capacityOfRoute(SubnetPort from, SubnetPort to, int lid) {
    ForwardingPath<SubnetPort> path =
        ForwardingPath.follow(
            from,
            from.equals(to),
            ACTIVE_LINKS,
            at -> at.endPort().equals(to) ? 0 : lft(at.node()).port(lid));
    if (!path.arrivesAt(to)) {
      return Optional.empty();
    }
    PathCapacity capacity = capacity(from);
    for (SubnetPort exit : path.exits()) {
      capacity = capacity.and(capacity(exit)).and(capacity(exit.farEnd()));
    }
    return Optional.of(capacity.and(capacity(to)));
  }

  /** The end ports that have a LID. */
  List<SubnetPort> endPorts() {
    return Collections.unmodifiableList(endPorts);
  }

  /** The end ports that the caller may know of: all of them, or the one whose LID is named. */
  Stream<SubnetPort> endPorts(SaQuery query, Component lid) {
    return query.has(lid)
        ? visiblePortWithLid(query, lid).stream()
        : endPorts.stream().filter(port -> canTalk(query.requester(), port));
  }

  /** The end port whose LID is named, if the caller may know of it. */
  Optional<SubnetPort> visiblePortWithLid(SaQuery query, Component lid) {
    SubnetPort port = byLid.get(query.get(lid));
    return port != null && canTalk(query.requester(), port) ? Optional.of(port) : Optional.empty();
  }

  /**
   * The ports that share the LIDs of those end ports: all of a switch's, or the one whose number is
   * named. An end node's port is named by its LID alone.
   */
  Stream<SubnetPort> ports(SaQuery query, Component lid, Component number) {
    return endPorts(query, lid)
        .mapMulti(
            (endPort, ports) -> {
              SubnetNode node = endPort.node();
              if (node.isSwitch()) {
                query.narrow(number, 0, node.portCount() + 1).mapToObj(node::port).forEach(ports);
              } else {
                ports.accept(endPort);
              }
            });
  }

  List<SubnetPort> portsOfNode(long nodeGuid) {
    return byNodeGuid.getOrDefault(nodeGuid, List.of());
  }

  /** Beside the subnet's prefix, every port also answers to the link-local one. */
  Optional<SubnetPort> portWithGid(Gid gid) {
    return portWithGuid(gid.guid())
        .filter(port -> gid.prefix() == PortInfo.DEFAULT_GID_PREFIX || gid.equals(gid(port)));
  }

  Optional<SubnetPort> portWithLid(int lid) {
    return Optional.ofNullable(byLid.get(lid));
  }

  Optional<SubnetPort> portWithGuid(long guid) {
    return Optional.ofNullable(byGuid.get(guid));
  }

  Gid gid(SubnetPort endPort) {
    return new Gid(endPort.info().getLong(PortInfo.GID_PREFIX), endPort.guid());
  }

  Lft lft(SubnetNode node) {
    return requireNonNull(tables.get(node));
  }

  List<Integer> partitionKeys(SubnetPort port) {
    return membership.keysOf(port.endPort());
  }

  /** Whether a port takes packets that carry this key. */
  boolean accepts(SubnetPort port, int key) {
    List<Integer> own = partitionKeys(port);
    for (int i = 0; i < own.size(); i++) {
      if (PartitionKeys.canTalk(own.get(i), key)) {
        return true;
      }
    }
    return false;
  }

  /** Whether two ports are the same, or share a partition in which one is a full member. */
  boolean canTalk(SubnetPort one, SubnetPort other) {
    for (int key : partitionKeys(one)) {
      if (accepts(other, key)) {
        return true;
      }
    }
    return one.endPort().equals(other.endPort());
  }

  /** Whether a port is a member, full or limited, of a key's partition. */
  boolean isInPartition(SubnetPort port, int key) {
    return accepts(port, key | PartitionKeys.FULL);
  }

  private PathCapacity capacity(SubnetPort port) {
    return capacities.computeIfAbsent(port, this::sharedCapacity);
  }

  /** Ports that are alike share one record, which then stays in the cache. */
  private PathCapacity sharedCapacity(SubnetPort port) {
    return kindsOfCapacity.computeIfAbsent(PathCapacity.of(port), first -> first);
  }

  /** The same by a port's GUID. It is false if the port is not in the subnet. */
  boolean hasMember(long portGuid, int key) {
    return portWithGuid(portGuid).filter(port -> isInPartition(port, key)).isPresent();
  }
}
