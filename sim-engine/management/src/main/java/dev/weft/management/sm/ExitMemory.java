package dev.weft.management.sm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.SwitchInfo;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;

/**
 * The neighbours that each switch's routes were made for. A switch that has not taken its new
 * routes still sends packets out of the old ports, and if a cable has moved, they may come back to
 * it.
 */
final class ExitMemory {
  /** No route leaves by the port. */
  private static final long UNUSED = 0;

  /** Routes may leave by the port that were made for another neighbour, or for one unknown. */
  private static final long DOUBTFUL = -1;

  /** For each switch, the GUID of the node at each port. A switch stays here while it is away. */
  private final Long2ObjectMap<long[]> neighbours = new Long2ObjectOpenHashMap<>();

  /** Until then no port need be looked up, as in the bring-up of a blank fabric. */
  private boolean hasDoubted;

  /** Comes before the first write of a sweep, which makes a blank switch look like any other. */
  void beforeWriting(SubnetNode node) {
    boolean isBlank = node.switchInfo().get(SwitchInfo.LINEAR_TOP) == 0;
    long[] known = neighbours.get(node.guid());
    if (isBlank || known == null || known.length != node.portCount() + 1) {
      known = new long[node.portCount() + 1];
      Arrays.fill(known, isBlank ? UNUSED : DOUBTFUL);
      hasDoubted |= !isBlank;
      neighbours.put(node.guid(), known);
    }
  }

  /**
   * Routes that are not complete mix the old and the new. An Active link has carried both already.
   */
  void afterWriting(SubnetNode node, boolean isComplete) {
    long[] known = requireNonNull(neighbours.get(node.guid()));
    for (SubnetPort port : node.physicalPorts()) {
      long now = neighbour(port);
      long before = known[port.number()];
      if (isComplete || before == UNUSED || port.isActive()) {
        known[port.number()] = now;
      } else if (now != UNUSED && now != before) {
        known[port.number()] = DOUBTFUL;
        hasDoubted = true;
      }
    }
  }

  /**
   * Whether old routes could send packets from this port to a switch that they were not meant for.
   */
  boolean misleads(SubnetPort port) {
    long[] known = hasDoubted ? neighbours.get(port.node().guid()) : null;
    return known != null
        && port.peer() != null
        && known[port.number()] == DOUBTFUL
        && port.farEnd().node().isSwitch();
  }

  private static long neighbour(SubnetPort port) {
    SubnetPort peer = port.peer();
    return peer == null ? UNUSED : peer.node().guid();
  }
}
