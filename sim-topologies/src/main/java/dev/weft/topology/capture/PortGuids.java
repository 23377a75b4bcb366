package dev.weft.topology.capture;

import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Gives GUIDs to the ports that a file has none for: a capture shows only ports with a cable. */
public final class PortGuids {
  private PortGuids() {}

  static void complete(Collection<NodeStanza> nodes, @Nullable CaptureOrigin origin) {
    List<NodeStanza> incomplete = new ArrayList<>();
    for (NodeStanza node : nodes) {
      takeFromNotes(node);
      if (firstUnknown(node) != 0) {
        if (origin != null && origin.nodeGuid() == node.guid) {
          takeFromOrigin(node, origin.portGuid());
        }
        incomplete.add(node);
      }
    }
    if (incomplete.isEmpty()) {
      return;
    }
    LongSet taken = new LongOpenHashSet();
    taken.add(0);
    for (NodeStanza node : nodes) {
      taken.add(node.guid);
      for (long guid : node.portGuids) {
        taken.add(guid);
      }
    }
    // When two ports want one GUID, the order of the file must not decide.
    incomplete.sort(Comparator.comparingLong(node -> node.guid));
    for (NodeStanza node : incomplete) {
      for (int port = 1; port <= node.portCount; port++) {
        if (node.portGuids[port] == 0) {
          node.portGuids[port] = invent(node.guid, port, taken);
          node.inventedPortGuids.set(port);
        }
      }
    }
  }

  /** The node's GUID plus the port's number is customary, but may belong to the next adapter. */
  public static long invent(long nodeGuid, int port, LongSet taken) {
    long guid = nodeGuid + port;
    for (int attempt = 0; !taken.add(guid); attempt++) {
      guid = Guids.forName(Guids.digits(nodeGuid) + "/" + attempt) + port;
    }
    return guid;
  }

  /** Whether each port has its node's GUID plus its number, which no format needs to spell out. */
  static boolean areCustomary(long nodeGuid, List<EndPort> ports) {
    return ports.stream().allMatch(port -> port.guid() == nodeGuid + port.number());
  }

  /** If all of a node's port GUIDs are customary, its uncabled ports do not count as assumed. */
  public static List<EndPort> unmarkUnseen(
      long nodeGuid, List<EndPort> ports, IntPredicate isCabled) {
    if (!areCustomary(nodeGuid, ports)) {
      return ports;
    }
    return ports.stream()
        .map(port -> port.withGuidAssumed(port.isGuidAssumed() && isCabled.test(port.number())))
        .toList();
  }

  private static void takeFromNotes(NodeStanza node) {
    for (EndPort port : node.notes.uncabledPorts.values()) {
      if (port.number() >= node.portGuids.length) {
        throw node.location.error("a 'weft:' comment above names the wrong port, " + port.number());
      }
      if (node.portGuids[port.number()] == 0) {
        node.portGuids[port.number()] = port.guid();
      }
    }
  }

  /** A capture taken from a port without a cable has that port's GUID only in its header. */
  private static void takeFromOrigin(NodeStanza node, long guid) {
    for (int port = 1; port <= node.portCount; port++) {
      long known = node.portGuids[port];
      if (guid == (known == 0 ? node.guid + port : known)) {
        return;
      }
    }
    node.portGuids[firstUnknown(node)] = guid;
  }

  private static int firstUnknown(NodeStanza node) {
    for (int port = 1; port < node.portGuids.length; port++) {
      if (node.portGuids[port] == 0) {
        return port;
      }
    }
    return 0;
  }
}
