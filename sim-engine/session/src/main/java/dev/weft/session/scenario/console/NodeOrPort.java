package dev.weft.session.scenario.console;

import dev.weft.topology.PortRef;
import java.util.List;

/**
 * A node, or one port of it, as an ibsim command names it.
 *
 * @param text the name for the timeline
 * @param ports the one that was named, or else all of the node's, with a switch's port 0
 */
record NodeOrPort(String text, List<PortRef> ports, boolean isWholeNode) {
  int node() {
    return ports.get(0).node();
  }
}
