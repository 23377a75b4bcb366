package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What switches make of their port groups for one LID. They keep off links that are down, and off
 * neighbours that have lost a whole group.
 */
final class LiveGroups {
  private final int lid;
  private final Function<SubnetNode, byte[]> groupAt;
  private final Map<SubnetNode, Boolean> cutOff = new HashMap<>();

  /** {@code groupAt} gives no ports for a node that follows its LFT, or is no switch. */
  LiveGroups(int lid, Function<SubnetNode, byte[]> groupAt) {
    this.lid = lid;
    this.groupAt = groupAt;
  }

  static IntStream numbers(byte[] group) {
    return IntStream.range(0, group.length).map(i -> group[i] & 0xFF);
  }

  int lid() {
    return lid;
  }

  IntStream livePorts(SubnetNode node) {
    return numbers(groupAt.apply(node)).filter(port -> isLive(node.port(port)));
  }

  /**
   * For a packet that keeps its order: the LFT's port, or while that is dead always the same other.
   */
  int steadyPort(SubnetNode node, int usual) {
    byte[] group = groupAt.apply(node);
    if (group.length > 0 && !isLive(node.port(usual))) {
      for (int i = 0; i < group.length; i++) {
        int port = group[(lid + i) % group.length] & 0xFF;
        if (isLive(node.port(port))) {
          return port;
        }
      }
    }
    return usual;
  }

  /** A link to a silent node is up, so switches use it. */
  private boolean isLive(SubnetPort exit) {
    SubnetPort peer = exit.peer();
    return !isDown(exit) && (peer == null || !isCutOff(peer.node()));
  }

  static boolean isDown(SubnetPort exit) {
    return exit.hasBeenRead() && !exit.isActive();
  }

  private boolean isCutOff(SubnetNode node) {
    // A ring of groups keeps itself alive, since none of its switches is the first to give up.
    Boolean known = cutOff.putIfAbsent(node, false);
    if (known == null) {
      known = groupAt.apply(node).length > 0 && livePorts(node).findAny().isEmpty();
      cutOff.put(node, known);
    }
    return known;
  }
}
