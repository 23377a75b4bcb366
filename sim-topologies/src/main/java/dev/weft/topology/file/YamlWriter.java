package dev.weft.topology.file;

import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.yaml.YamlPrinter;
import java.io.IOException;
import java.util.List;

/** Writes a self-contained YAML fabric file that reads back as an equal topology. */
public final class YamlWriter {
  private YamlWriter() {}

  public static void write(FabricFile fabric, Appendable out) throws IOException {
    Topology topology = fabric.topology();
    NodeDefaults defaults = NodeDefaults.usualAmong(topology.nodes());
    NodeEntries nodes = new NodeEntries(topology.nodes(), defaults);
    Fields file = new Fields();
    file.put(FabricKeys.VERSION.name(), FabricKeys.CURRENT_VERSION);
    file.put(FabricKeys.NAME.name(), fabric.name());
    file.putUnlessEmpty(FabricKeys.DEFAULTS, fields(defaults));
    if (YamlReader.hasChosenOrigin(topology)) {
      file.put(FabricKeys.ORIGIN.name(), topology.name(topology.origin()));
    }
    file.putUnlessEmpty(FabricKeys.SWITCHES, nodes.of(NodeKind.SWITCH));
    file.putUnlessEmpty(FabricKeys.HOSTS, nodes.of(NodeKind.CA));
    file.putUnlessEmpty(FabricKeys.ROUTERS, nodes.of(NodeKind.ROUTER));
    file.putUnless(FabricKeys.LINKS, new LinkEntries(topology).all(), List.of());
    fabric.sections().forEach(file::put);
    YamlPrinter.print(file.toTree(), out);
  }

  private static Fields fields(NodeDefaults defaults) {
    Fields fields = new Fields();
    fields.putUnless(NodeKeys.RATE, defaults.rate(), NodeDefaults.BUILT_IN.rate());
    fields.putUnless(NodeKeys.MTU, defaults.mtu(), NodeDefaults.BUILT_IN.mtu());
    fields.putUnless(NodeDefaults.LMC, defaults.lmc(), NodeDefaults.BUILT_IN.lmc());
    return fields;
  }
}
