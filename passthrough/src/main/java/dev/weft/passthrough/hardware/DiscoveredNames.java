package dev.weft.passthrough.hardware;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.event.NodeId;
import dev.weft.management.event.NodeNaming;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.topology.capture.NodeNames;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The names of a real fabric's nodes. Whether a description names one node alone shows only in the
 * whole subnet, so they are learned from each sweep. A node that is lost keeps its name.
 */
final class DiscoveredNames implements NodeNaming {
  private final Map<NodeId, String> names = new ConcurrentHashMap<>();

  @Override
  public String of(NodeId node) {
    return names.getOrDefault(node, NodeNames.byGuid(node.kind(), node.guid()));
  }

  /** Pairing a subnet with a plan takes time, so {@code site} is asked only if a node is new. */
  void learn(Subnet subnet, Supplier<SiteKnowledge> site) {
    if (!subnet.nodes().stream().map(SubnetNode::id).allMatch(names::containsKey)) {
      SiteKnowledge known = site.get();
      subnet.nodes().forEach(node -> names.put(node.id(), known.name(node)));
    }
  }
}
