package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.ForwardingPath;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.util.List;
import java.util.stream.IntStream;

/** What several checks ask of a port. */
final class PortFacts {
  static final ForwardingPath.Wiring<SubnetPort> ACTIVE_LINKS =
      ForwardingPath.over(PortFacts::isActive);

  private PortFacts() {}

  static List<SubnetPort> ends(SubnetPort port) {
    return List.of(port, port.farEnd());
  }

  static boolean isHost(SubnetNode node) {
    return node.kind() == NodeKind.CA && !Node.describesAggregationNode(node.description());
  }

  /** Whether the port's link carries data. */
  static boolean isActive(SubnetPort port) {
    SubnetPort peer = port.peer();
    return peer != null && port.isActive() && peer.isActive();
  }

  /** Whether this is a switch's external port that checks P_Keys in one direction. */
  static boolean enforces(SubnetPort port, boolean isOutbound) {
    return !port.isEndPort() && port.enforcesPKeys(isOutbound);
  }

  /** Whether the link leads to the reduction engine inside a switch, and so is no cable. */
  static boolean isInternal(SubnetPort port) {
    return isAggregationNode(port.node()) || isAggregationNode(port.farEnd().node());
  }

  /** Whether a port runs at 2x beside another that does, as the halves of a splitter cable do. */
  static boolean isHalfOfPair(SubnetPort port) {
    SubnetNode node = port.node();
    return node.isSwitch()
        && isHalf(port)
        && IntStream.of(port.number() - 1, port.number() + 1)
            .anyMatch(next -> next >= 1 && next <= node.portCount() && isHalf(node.port(next)));
  }

  /** Whether a port is up at HDR100, NDR200 or the like. */
  static boolean isHalf(SubnetPort port) {
    return port.state() != PortState.DOWN
        && port.rate()
            .filter(rate -> rate.width() == Width.X2 && rate.speed().compareTo(Speed.HDR) >= 0)
            .isPresent();
  }

  private static boolean isAggregationNode(SubnetNode node) {
    return node.kind() == NodeKind.CA && !isHost(node);
  }
}
