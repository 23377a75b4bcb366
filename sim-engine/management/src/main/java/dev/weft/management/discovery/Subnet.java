package dev.weft.management.discovery;

import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.capture.NodeNames;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What discovery found. Everything is in breadth-first order from the local port, so nothing that
 * is derived from it depends on the order in which answers came.
 */
public final class Subnet {
  private final List<SubnetNode> nodes = new ArrayList<>();
  private final List<SubnetNode> switches = new ArrayList<>();
  private final Long2ObjectMap<SubnetNode> nodesByGuid = new Long2ObjectOpenHashMap<>();
  private final List<SubnetPort> endPorts = new ArrayList<>();
  private final List<SubnetPort> linkedPorts = new ArrayList<>();

  /** Walks the known links, giving each end port its shortest route on the way. */
  Subnet(SubnetPort local) {

    add(local, DirectedRoute.LOCAL);
    for (int next = 0; next < endPorts.size(); next++) {
      SubnetPort endPort = endPorts.get(next);
      SubnetNode node = endPort.node();
      if (nodesByGuid.put(node.guid(), node) == null) {
        nodes.add(node);
      }
      if (node.isSwitch()) {
        switches.add(node);
      }
      for (SubnetPort exit : endPort.exits()) {
        SubnetPort peer = exit.peer();
        if (peer == null) {
          continue;
        }
        linkedPorts.add(exit);
        if (!has(peer.endPort()) && exit.route().canExtend()) {
          add(peer.endPort(), exit.route().then(exit.number()));
        }
      }
    }
  }

  /** What is left when these end ports are cut off. This subnet must not be used afterwards. */
  public Subnet without(List<SubnetPort> ports) {
    ports.forEach(SubnetPort::unlink);
    return new Subnet(localPort());
  }

  /** The end port that discovery ran from. */
  public SubnetPort localPort() {
    return endPorts.get(0);
  }

  public List<SubnetNode> nodes() {
    return Collections.unmodifiableList(nodes);
  }

  public List<SubnetNode> switches() {
    return Collections.unmodifiableList(switches);
  }

  public Long2ObjectMap<SubnetNode> nodesByGuid() {
    return Long2ObjectMaps.unmodifiable(nodesByGuid);
  }

  /** Port 0 of each switch, and each port of an end node that was reached. */
  public List<SubnetPort> endPorts() {
    return Collections.unmodifiableList(endPorts);
  }

  /** The names that a capture of the subnet would give its nodes. */
  public Map<SubnetNode, String> names(NodeNameMap map) {
    NodeNames derived = new NodeNames();
    for (SubnetNode node : nodes) {
      Stream<Long> portGuids = node.physicalPorts().stream().map(SubnetPort::guid);
      List<Long> guids = Stream.concat(Stream.of(node.guid()), portGuids).toList();
      map.add(derived, node.kind(), guids, node.description());
    }
    Map<SubnetNode, String> names = new HashMap<>();
    nodes.forEach(node -> names.put(node, derived.get(names.size())));
    return names;
  }

  /** The nearest end port that answers to a LID. */
  public Optional<SubnetPort> portWithLid(int lid) {
    return endPorts.stream().filter(port -> port.answersTo(lid)).findFirst();
  }

  /** Both ends of every link. */
  public List<SubnetPort> linkedPorts() {
    return Collections.unmodifiableList(linkedPorts);
  }

  private boolean has(SubnetPort endPort) {
    return endPort.index() < endPorts.size() && endPorts.get(endPort.index()).equals(endPort);
  }

  private void add(SubnetPort endPort, DirectedRoute route) {
    endPort.place(endPorts.size(), route);
    endPorts.add(endPort);
  }
}
