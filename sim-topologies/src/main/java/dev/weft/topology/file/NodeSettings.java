package dev.weft.topology.file;

import dev.weft.topology.EndPort;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one file says about one node: its own keys, and behind them those of its host. */
record NodeSettings(Values own, Values host) {
  NodeSettings(Values own) {
    this(own, own);
  }

  <T> Optional<T> get(Key<T> key) {
    return holder(key).get(key);
  }

  Values holder(Key<?> key) {
    return own.has(key) ? own : host;
  }

  /** Changes a node. Its port GUIDs, and a system GUID that was its own, move with its GUID. */
  Node applyTo(Node node) {
    long guid = get(NodeKeys.GUID).orElse(node.guid());
    long systemGuid = node.systemImageGuid() == node.guid() ? guid : node.systemImageGuid();
    int portCount = get(NodeKeys.PORTS).orElse(node.portCount());
    return new Node(
        node.kind(),
        node.name(),
        get(NodeKeys.DESCRIPTION).orElse(node.description()),
        guid,
        get(NodeKeys.SYSTEM_GUID).orElse(systemGuid),
        get(NodeKeys.VENDOR_ID).orElse(node.vendorId()),
        get(NodeKeys.DEVICE_ID).orElse(node.deviceId()),
        portCount,
        get(NodeKeys.ENHANCED_PORT0).orElse(node.enhancedPort0()),
        get(NodeKeys.RATE).orElse(node.rate()),
        get(NodeKeys.MTU).orElse(node.mtu()),
        endPorts(node, guid, node.isSwitch() ? 1 : portCount),
        get(NodeKeys.GUID_ASSUMED).orElse(node.isGuidAssumed() && get(NodeKeys.GUID).isEmpty()),
        get(NodeKeys.FIRMWARE)
            .orElse(node.firmware())
            .withPsid(get(NodeKeys.PSID).orElse(node.firmware().psid())));
  }

  private List<EndPort> endPorts(Node node, long guid, int count) {
    List<Long> guids = perPort(NodeKeys.PORT_GUID, node, count);
    List<Integer> lids = perPort(NodeKeys.LID, node, count);
    List<Integer> lmcs = perPort(NodeKeys.LMC, node, count);
    List<Boolean> assumed = perPort(NodeKeys.PORT_GUID_ASSUMED, node, count);
    List<EndPort> ports = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      EndPort added = new EndPort(i + 1, node.guid() + i + 1, Lids.NONE, node.endPort(1).lmc());
      EndPort port = at(node.endPorts(), i, added);
      // A GUID that a capture showed did not follow from the one that was assumed for its node.
      boolean stays = node.isGuidAssumed() && i < node.endPorts().size() && !port.isGuidAssumed();
      ports.add(
          new EndPort(
              port.number(),
              at(guids, i, stays ? port.guid() : port.guid() - node.guid() + guid),
              at(lids, i, port.lid()),
              at(lmcs, lmcs.size() == 1 ? 0 : i, port.lmc()),
              at(assumed, assumed.size() == 1 ? 0 : i, port.isGuidAssumed() && i >= guids.size())));
    }
    return ports;
  }

  private <T> List<T> perPort(Key<List<T>> key, Node node, int count) {
    List<T> values = get(key).orElse(List.of());
    if (values.size() > count) {
      String has =
          node.isSwitch()
              ? "a switch has one, for port 0"
              : node.name() + " has 'ports: " + count + "'";
      throw holder(key)
          .location(key)
          .error("'" + key.name() + "' has " + values.size() + " values, but " + has);
    }
    return values;
  }

  private static <T> T at(List<T> values, int index, T otherwise) {
    return index < values.size() ? values.get(index) : otherwise;
  }
}
