package dev.weft.topology.file;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeIndex;
import dev.weft.topology.NodeKind;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The nodes of a file: those that it imports or generates, changed and added to by its own. */
final class NodeTable {
  /** A node on its way into the topology. */
  static final class Row {
    final int index;
    Node node;
    Location location;
    boolean defined;
    boolean hasOwnRate;

    private Row(int index, Node node, Location location) {
      this.index = index;
      this.node = node;
      this.location = location;
    }
  }

  private final Map<NodeKind, NodeDefaults> defaults;
  private final List<Row> rows = new ArrayList<>();
  final NodeIndex<Row> byName = new NodeIndex<>();

  NodeTable(Map<NodeKind, NodeDefaults> defaults) {
    this.defaults = defaults;
  }

  List<Row> rows() {
    return rows;
  }

  Row add(Node node, Location location) {
    if (rows.size() == Lids.MAX_UNICAST) {
      throw location.error("the fabric has more nodes than the 49,151 LIDs of a subnet");
    }
    Row row = new Row(rows.size(), node, location);
    rows.add(row);
    byName.add(node.name(), row);
    return row;
  }

  /** Reads one entry of {@code switches} or {@code routers}. */
  void define(NodeKind kind, Named<Values> entry) {
    List<String> names = Hostlist.expand(entry.name(), entry.location());
    refuseSharedAddress(entry.value(), names.size());
    for (String name : names) {
      define(kind, name, new NodeSettings(entry.value()), entry.location());
    }
  }

  /** Reads one entry of {@code hosts}. */
  void defineHosts(Named<Values> entry) {
    List<String> hosts = Hostlist.expand(entry.name(), entry.location());
    Values shared = entry.value();
    for (String host : hosts) {
      List<Row> inherited = List.copyOf(byName.adaptersOf(host));
      List<Named<Values>> hcas = shared.get(NodeKeys.HCAS).orElse(List.of());
      for (Named<Values> hca : hcas) {
        List<String> names = Hostlist.expand(hca.name(), hca.location());
        refuseSharedAddress(hca.value(), Math.max(hosts.size(), names.size()));
        for (String name : names) {
          NodeSettings settings = new NodeSettings(hca.value(), shared);
          define(NodeKind.CA, host + "/" + name, settings, hca.location());
        }
      }
      for (Row row : inherited) {
        if (hcas.isEmpty() || !row.defined) {
          define(NodeKind.CA, row.node.name(), new NodeSettings(shared), entry.location());
        }
      }
      if (hcas.isEmpty() && inherited.isEmpty()) {
        String name = host + "/" + Node.DEFAULT_HCA;
        define(NodeKind.CA, name, new NodeSettings(shared), entry.location());
      }
      int adapters = byName.find(host, entry.location()).size();
      refuseSharedAddress(shared, Math.max(hosts.size(), adapters));
    }
  }

  /** The switches and routers that hide a host of the same name. */
  List<Row> namesakesOfHosts() {
    return rows.stream().filter(row -> !byName.adaptersOf(row.node.name()).isEmpty()).toList();
  }

  private void define(NodeKind kind, String name, NodeSettings settings, Location location) {
    Row row = byName.named(name).stream().findFirst().orElse(null);
    if (row == null) {
      int ports = kind == NodeKind.SWITCH ? settings.own().require(NodeKeys.PORTS) : 1;
      row = add(requireNonNull(defaults.get(kind)).newNode(kind, name, ports), location);
    } else if (row.defined || row.node.kind() != kind) {
      throw location.error("'" + name + "' is already defined at " + row.location);
    }
    row.node = settings.applyTo(row.node);
    row.location = location;
    row.defined = true;
    row.hasOwnRate = settings.get(NodeKeys.RATE).isPresent();
  }

  private static void refuseSharedAddress(Values values, int nodes) {
    for (Key<?> key : NodeKeys.ADDRESSES) {
      if (nodes > 1 && values.has(key)) {
        throw values
            .location(key)
            .error("several nodes cannot share one '" + key.name() + "'; give each its own entry");
      }
    }
  }
}
