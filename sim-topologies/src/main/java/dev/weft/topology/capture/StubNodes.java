package dev.weft.topology.capture;

import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes up the nodes that an excerpt of a capture names but never defines. */
final class StubNodes {
  private StubNodes() {}

  /** A name without a GUID in it is more likely a slip, and gets none. */
  static void addTo(Map<String, NodeStanza> nodes, Consumer<String> warnings) {
    Map<String, List<PortLine>> mentions = new LinkedHashMap<>();
    for (NodeStanza node : nodes.values()) {
      for (PortLine line : node.ports) {
        if (line != null && !nodes.containsKey(line.peerId) && NodeStanza.isGuidId(line.peerId)) {
          mentions.computeIfAbsent(line.peerId, id -> new ArrayList<>()).add(line);
        }
      }
    }
    if (mentions.isEmpty()) {
      return;
    }
    mentions.forEach((id, lines) -> nodes.put(id, stub(id, lines, nodes.size())));
    PortLine first = mentions.values().iterator().next().get(0);
    warnings.accept(warning(first.location, first.peerId, mentions.size()));
  }

  static String warning(Location location, String first, int count) {
    String who =
        count == 1
            ? "is never defined, and becomes a stub"
            : "and " + (count - 1) + " more are never defined, and become stubs";
    return "%s: \"%s\" %s; the file is an excerpt, or is cut off".formatted(location, first, who);
  }

  private static NodeStanza stub(String id, List<PortLine> mentions, int index) {
    NodeKind kind =
        id.startsWith("S") ? NodeKind.SWITCH : id.startsWith("H") ? NodeKind.CA : NodeKind.ROUTER;
    PortLine first = mentions.get(0);
    int portCount = mentions.stream().mapToInt(line -> line.peerPort).max().orElseThrow();
    NodeStanza stub = new NodeStanza(kind, id, portCount, first.location);
    stub.isStub = true;
    stub.index = index;
    stub.description = first.peerDescription();
    stub.guid = stub.guidInId();
    stub.systemImageGuid = stub.guid;
    stub.vendorId = Node.MELLANOX;
    stub.deviceId = Node.plainDeviceId(kind);
    if (stub.isSwitch()) {
      stub.portGuids[0] = stub.guid;
      stub.lid = first.peerLid;
    } else {
      mentions.forEach(line -> stub.lidsSeenByPeers.put(line.peerPort, line.peerLid));
    }
    return stub;
  }
}
