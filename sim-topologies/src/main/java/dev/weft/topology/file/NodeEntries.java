package dev.weft.topology.file;

import dev.weft.topology.EndPort;
import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.hostlist.NameRun;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes nodes as what sets them apart from the defaults, with like neighbours in one range. */
final class NodeEntries {
  private record Entry(NameRun names, Tree.Mapping settings, boolean hasAddress) {
    Optional<Entry> join(Entry next) {
      return hasAddress || !settings.equals(next.settings)
          ? Optional.empty()
          : names.join(next.names).map(both -> new Entry(both, settings, false));
    }
  }

  private final List<Node> nodes;
  private final NodeDefaults defaults;

  NodeEntries(List<Node> nodes, NodeDefaults defaults) {
    this.nodes = nodes;
    this.defaults = defaults;
  }

  Fields of(NodeKind kind) {
    Map<String, List<Node>> byHost = new LinkedHashMap<>();
    for (Node node : nodes) {
      if (node.kind() == kind) {
        byHost.computeIfAbsent(node.host(), host -> new ArrayList<>(1)).add(node);
      }
    }
    return fields(NameRun.fold(byHost.values().stream().map(this::host).toList(), Entry::join));
  }

  private Entry host(List<Node> hcas) {
    Node first = hcas.get(0);
    if (first.kind() != NodeKind.CA || (hcas.size() == 1 && first.hca().equals(Node.DEFAULT_HCA))) {
      return entry(first.host(), first);
    }
    List<Entry> entries =
        NameRun.fold(hcas.stream().map(hca -> entry(hca.hca(), hca)).toList(), Entry::join);
    boolean namesSuffice =
        entries.size() == 1
            && entries.get(0).settings.entries().isEmpty()
            && !NodeKeys.isHcaCount(entries.get(0).names.toString());
    Fields host = new Fields();
    host.put(NodeKeys.HCAS.name(), namesSuffice ? entries.get(0).names : fields(entries).toTree());
    return new Entry(
        NameRun.of(first.host()), host.toTree(), entries.stream().anyMatch(Entry::hasAddress));
  }

  private static Fields fields(List<Entry> entries) {
    Fields fields = new Fields();
    entries.forEach(entry -> fields.put(entry.names.toString(), entry.settings));
    return fields;
  }

  private Entry entry(String name, Node node) {
    Tree.Mapping settings = settings(node).toTree();
    boolean hasAddress =
        NodeKeys.ADDRESSES.stream()
            .map(Key::name)
            .anyMatch(key -> settings.entries().stream().anyMatch(set -> set.key().equals(key)));
    return new Entry(NameRun.of(name), settings, hasAddress);
  }

  private Fields settings(Node node) {
    Node usual = defaults.newNode(node.kind(), node.name(), node.portCount());
    List<EndPort> plainPorts = Node.plainEndPorts(node.kind(), node.guid(), node.portCount());
    String guid = Guids.format(node.guid());
    Fields fields = new Fields();
    fields.putUnless(NodeKeys.PORTS, node.portCount(), node.isSwitch() ? 0 : 1);
    fields.putUnless(NodeKeys.RATE, node.rate(), usual.rate());
    fields.putUnless(NodeKeys.MTU, node.mtu(), usual.mtu());
    fields.putUnless(NodeKeys.DESCRIPTION, node.description(), usual.description());
    fields.putUnless(NodeKeys.GUID, guid, Guids.format(usual.guid()));
    fields.putUnless(NodeKeys.GUID_ASSUMED, node.isGuidAssumed(), false);
    fields.putUnless(NodeKeys.SYSTEM_GUID, Guids.format(node.systemImageGuid()), guid);
    Function<EndPort, Object> portGuid = port -> Guids.format(port.guid());
    fields.putUnless(
        NodeKeys.PORT_GUID, perPort(node.endPorts(), portGuid), perPort(plainPorts, portGuid));
    fields.putUnless(NodeKeys.PORT_GUID_ASSUMED, allOrEach(node, EndPort::isGuidAssumed), false);
    fields.putUnless(
        NodeKeys.LID, perPort(node.endPorts(), EndPort::lid), perPort(plainPorts, EndPort::lid));
    fields.putUnless(NodeKeys.LMC, allOrEach(node, EndPort::lmc), allOrEach(usual, EndPort::lmc));
    fields.putUnless(NodeKeys.VENDOR_ID, hex(node.vendorId()), hex(usual.vendorId()));
    fields.putUnless(NodeKeys.DEVICE_ID, hex(node.deviceId()), hex(usual.deviceId()));
    if (node.firmware().hasVersion()) {
      fields.put(NodeKeys.FIRMWARE.name(), node.firmware().version());
    }
    fields.putUnless(NodeKeys.PSID, node.firmware().psid(), "");
    fields.putUnless(NodeKeys.ENHANCED_PORT0, node.enhancedPort0(), usual.enhancedPort0());
    return fields;
  }

  private static Object allOrEach(Node node, Function<EndPort, Object> field) {
    Object first = field.apply(node.endPort(1));
    boolean uniform = node.endPorts().stream().allMatch(port -> field.apply(port).equals(first));
    return uniform ? first : perPort(node.endPorts(), field);
  }

  private static Object perPort(List<EndPort> ports, Function<EndPort, Object> field) {
    return ports.size() == 1 ? field.apply(ports.get(0)) : ports.stream().map(field).toList();
  }

  private static String hex(int number) {
    return "0x" + Integer.toHexString(number);
  }
}
