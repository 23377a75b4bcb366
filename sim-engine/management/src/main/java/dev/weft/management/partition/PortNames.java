package dev.weft.management.partition;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.Node;
import dev.weft.topology.NodeIndex;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.input.Quotes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The end ports of a fabric, by the names of their nodes and of their hosts. */
public final class PortNames {
  private record Port(int number, long guid) {}

  private final NodeIndex<Port> byName = new NodeIndex<>();
  private final Set<Long> guids = new HashSet<>();

  private PortNames() {}

  /** By the names that a fabric file gives. */
  public static PortNames of(List<Node> nodes) {
    PortNames names = new PortNames();
    nodes.forEach(
        node ->
            node.endPorts().forEach(port -> names.add(node.name(), port.number(), port.guid())));
    return names;
  }

  /** By the names that an export would derive from the nodes' descriptions. */
  static PortNames of(Subnet subnet) {
    Map<SubnetNode, String> derived = subnet.names(NodeNameMap.NONE);
    PortNames names = new PortNames();
    for (SubnetPort port : subnet.endPorts()) {
      names.add(requireNonNull(derived.get(port.node())), port.number(), port.guid());
    }
    return names;
  }

  List<Long> guidsOf(PartitionMember.Name name) {
    return byName.all(name.node()).stream()
        .filter(port -> name.port().orElse(port.number) == port.number)
        .map(Port::guid)
        .toList();
  }

  boolean hasPort(long guid) {
    return guids.contains(guid);
  }

  String whyNotFound(PartitionMember.Name name) {
    return byName.all(name.node()).isEmpty()
        ? byName.noSuchNode(name.node())
        : Quotes.of(name.toString())
            + " is no end port: a member is a port of a host or a router, or a whole switch";
  }

  private void add(String node, int number, long guid) {
    guids.add(guid);
    byName.add(node, new Port(number, guid));
  }
}
