package dev.weft.topology.capture;

import dev.weft.topology.EndPort;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.capture.CablePairing.Cable;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a topology of the records of a file. */
final class NetFileAssembler {
  private final Map<String, NodeStanza> byId;
  private final Collection<NodeStanza> nodes;
  private final @Nullable CaptureOrigin origin;
  private final Consumer<String> warnings;

  NetFileAssembler(
      Map<String, NodeStanza> byId, @Nullable CaptureOrigin origin, Consumer<String> warnings) {
    this.byId = byId;
    this.nodes = byId.values();
    this.origin = origin;
    this.warnings = warnings;
  }

  Topology assemble(Location source) {
    List<Cable> cables = CablePairing.of(byId, warnings);
    PortGuids.complete(nodes, origin);
    boolean[] cabled = new boolean[nodes.size()];
    for (Cable cable : cables) {
      cabled[cable.link().a().node()] = true;
      cabled[cable.link().b().node()] = true;
    }
    NodeNames names = new NodeNames();
    for (NodeStanza node : nodes) {
      // In a file written by hand, what the author calls a node says more than its comment.
      names.add(
          node.kind, node.guid, node.discovered ? node.description : node.id.replace('#', '.'));
    }
    TopologyBuilder builder = new TopologyBuilder(source);
    for (NodeStanza node : nodes) {
      builder.add(node(node, names, cabled[node.index]), node.location);
    }
    for (Cable cable : cables) {
      builder.link(cable.link(), cable.location());
    }
    chooseOrigin(builder, cabled);
    return builder.build();
  }

  private Node node(NodeStanza node, NodeNames names, boolean cabled) {
    NodeNotes notes = node.notes;
    if (notes.name != null && !NodeNames.isValid(node.kind, notes.name)) {
      throw node.location.error(
          "'%s' cannot name this node: use letters, digits and _.+- and, for an adapter, host/hca",
          LineCursor.excerpt(notes.name));
    }
    // The builder raises a node's rate to that of its best link.
    Rate least = cabled ? Rate.SLOWEST : EnabledRates.DEFAULT_RATE;
    String description = notes.description == null ? node.description : notes.description;
    return new Node(
        node.kind,
        notes.name == null ? names.get(node.index) : notes.name,
        NodeNames.fitted(description, node.location, warnings),
        node.guid,
        node.systemImageGuid,
        node.vendorId,
        node.deviceId,
        node.portCount,
        node.enhancedPort0,
        notes.rate == null ? least : notes.rate,
        notes.mtu,
        markAssumed(node, endPorts(node)),
        node.isGuidAssumed || notes.isGuidAssumed,
        notes.firmware);
  }

  private static List<EndPort> markAssumed(NodeStanza node, List<EndPort> ports) {
    BitSet noted = node.notes.assumedPortGuids;
    if (node.inventedPortGuids.isEmpty() && noted.isEmpty()) {
      return ports;
    }
    BitSet assumed = (BitSet) noted.clone();
    assumed.or(node.inventedPortGuids);
    List<EndPort> marked =
        ports.stream().map(port -> port.withGuidAssumed(assumed.get(port.number()))).toList();
    return node.isGuidAssumed
        ? marked
        : PortGuids.unmarkUnseen(
            node.guid, marked, number -> node.ports[number] != null || noted.get(number));
  }

  private static List<EndPort> endPorts(NodeStanza node) {
    if (node.isSwitch()) {
      return List.of(new EndPort(0, node.portGuids[0], node.lid, node.lmc));
    }
    List<EndPort> ports = new ArrayList<>(node.portCount);
    for (int number = 1; number <= node.portCount; number++) {
      long guid = node.portGuids[number];
      PortLine line = node.ports[number];
      int lid = line != null ? line.lid : node.lidsSeenByPeers.getOrDefault(number, Lids.NONE);
      EndPort port = new EndPort(number, guid, lid, line != null ? line.lmc : 0);
      ports.add(line != null ? port : node.notes.uncabledPorts.getOrDefault(number, port));
    }
    return ports;
  }

  /**
   * If the file names no port it is the first node's, as under ibsim, unless a capture begins with
   * a node on which no manager could run. An excerpt may lack the node that it names.
   */
  private void chooseOrigin(TopologyBuilder builder, boolean[] cabled) {
    if (origin != null) {
      if (origin.isAmong(nodes) || nodes.stream().noneMatch(node -> node.isStub)) {
        builder.origin(origin.among(nodes));
      }
    } else if (!nodes.isEmpty()) {
      NodeStanza first = nodes.iterator().next();
      if (!first.discovered || (cabled[0] && !Node.describesAggregationNode(first.description))) {
        builder.origin(CaptureOrigin.on(first, 0));
      }
    }
  }
}
