package dev.weft.topology.capture;

import dev.weft.topology.Guids;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.Location;
import java.util.Collection;

/** The port that a capture was taken from: {@code # Initiated from node GUID port GUID}. */
record CaptureOrigin(long nodeGuid, long portGuid, Location location) {
  static final String MARK = "Initiated from node";

  /** Reads from just after the {@link #MARK}. */
  static CaptureOrigin read(LineCursor in) {
    long nodeGuid = in.hex("a node GUID");
    return new CaptureOrigin(nodeGuid, in.take("port") ? in.hex("a port GUID") : 0, in.location());
  }

  boolean isAmong(Collection<NodeStanza> nodes) {
    return nodes.stream().anyMatch(node -> node.guid == nodeGuid);
  }

  PortRef among(Collection<NodeStanza> nodes) {
    for (NodeStanza node : nodes) {
      if (node.guid == nodeGuid) {
        return on(node, portGuid);
      }
    }
    throw location.error(
        "node %s, where the capture was taken, is never defined, so the file may be cut off",
        Guids.format(nodeGuid));
  }

  /** The port that has this GUID or, failing that, the first one with a cable. */
  static PortRef on(NodeStanza node, long portGuid) {
    if (node.isSwitch()) {
      return new PortRef(node.index, 0);
    }
    int chosen = 1;
    for (int port = node.portCount; port >= 1; port--) {
      if (node.portGuids[port] == portGuid) {
        return new PortRef(node.index, port);
      }
      chosen = node.ports[port] == null ? chosen : port;
    }
    return new PortRef(node.index, chosen);
  }
}
