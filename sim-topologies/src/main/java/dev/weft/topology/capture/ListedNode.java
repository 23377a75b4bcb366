package dev.weft.topology.capture;

import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** All that the lines of a list of links say about one node. */
final class ListedNode {
  final int index;
  final NodeKind kind;
  private final TreeMap<Integer, SeenPort> ports = new TreeMap<>();
  private final BitSet ownLines = new BitSet();

  /** The node's first line of its own or, failing that, its first mention. */
  private SeenPort best;

  private Rate supported = Rate.SLOWEST;

  ListedNode(int index, SeenPort first) {
    this.index = index;
    kind = Objects.requireNonNull(first.kind);
    best = first;
  }

  void add(SeenPort port, boolean isOwnLine) {
    SeenPort earlier = port.isOnSwitch() ? best : ports.getOrDefault(port.number, port);
    if (port.kind != kind || port.guid != earlier.guid) {
      throw port.location.error(
          "duplicate GUID %s: the node at %s has it too",
          Guids.format(port.isNodeGuidAssumed ? port.guid : port.nodeGuid), best.location);
    }
    if (port.portCount != 0 && port.number > port.portCount) {
      throw port.location.error("there is no " + port + ", which has " + port.portCount);
    }
    ports.putIfAbsent(port.number, port);
    supported = supported.max(port.supported);
    if (isOwnLine) {
      best = isStub() ? port : best;
      ownLines.set(port.number);
    }
  }

  SeenPort best() {
    return best;
  }

  boolean isStub() {
    return ownLines.isEmpty();
  }

  /** Whether this is a switch with lines for some of its ports only. */
  boolean hasGaps() {
    return kind == NodeKind.SWITCH && !isStub() && ownLines.cardinality() < ports.lastKey();
  }

  /** {@code guids} are all that are in use, which uncabled ports must avoid. */
  Node node(String name, LongSet guids, Consumer<String> warnings) {
    int portCount = Math.max(best.portCount, ports.lastKey());
    List<EndPort> ends =
        kind == NodeKind.SWITCH
            ? List.of(new EndPort(0, best.guid, best.lid, 0, best.isGuidAssumed))
            : IntStream.rangeClosed(1, portCount)
                .mapToObj(number -> endPort(number, guids))
                .toList();
    return new Node(
        kind,
        name,
        NodeNames.fitted(best.description, best.location, warnings),
        best.nodeGuid,
        best.systemImageGuid == 0 ? best.nodeGuid : best.systemImageGuid,
        best.vendorId == 0 ? Node.MELLANOX : best.vendorId,
        best.deviceId == 0 ? Node.plainDeviceId(kind) : best.deviceId,
        portCount,
        kind == NodeKind.SWITCH,
        supported,
        Mtu.DEFAULT,
        best.isNodeGuidAssumed
            ? ends
            : PortGuids.unmarkUnseen(best.nodeGuid, ends, ports::containsKey),
        best.isNodeGuidAssumed);
  }

  private EndPort endPort(int number, LongSet guids) {
    SeenPort port = ports.get(number);
    if (port != null) {
      return new EndPort(number, port.guid, port.lid, 0, port.isGuidAssumed);
    }
    return new EndPort(number, PortGuids.invent(best.nodeGuid, number, guids), Lids.NONE, 0, true);
  }
}
