package dev.weft.management.event;

import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;

/** What the timeline calls nodes. A manager knows only their GUIDs and descriptions. */
public interface NodeNaming {
  /** Such as {@code node1 mlx5_0:1}. */
  NodeNaming AS_DESCRIBED = NodeId::toString;

  /** As warnings and a dry run do, such as {@code "node1 mlx5_0" (0x0002c90300a1b2c0) port 1}. */
  NodeNaming IN_FULL =
      new NodeNaming() {
        @Override
        public String of(NodeId node) {
          return "\"" + node.description() + "\" (" + Guids.format(node.guid()) + ")";
        }

        @Override
        public String of(NodeId node, int port) {
          return of(node) + " port " + port;
        }
      };

  String of(NodeId node);

  /** Such as {@code leaf1:7}. */
  default String of(NodeId node, int port) {
    return of(node) + ":" + port;
  }

  default String of(NodePort port) {
    return of(port.node(), port.number());
  }

  /** The names that these nodes have. */
  static NodeNaming byGuids(List<Node> nodes) {
    Long2ObjectOpenHashMap<String> byGuid = new Long2ObjectOpenHashMap<>(nodes.size());
    nodes.forEach(node -> byGuid.put(node.guid(), node.name()));
    return node -> byGuid.getOrDefault(node.guid(), node.toString());
  }
}
