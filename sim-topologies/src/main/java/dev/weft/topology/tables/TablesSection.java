package dev.weft.topology.tables;

import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.file.Fields;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A fabric file's {@code tables} section: each switch's LFT, or the path of their dumps. */
public final class TablesSection {
  public static final String NAME = "tables";

  private static final Key<String> SWITCH =
      new Key<>("switch", ValueType.text(), "the switch's name");
  private static final Key<IntList> PORTS =
      new Key<>(
          "ports",
          ValueType.scalar("output ports such as 0 7*3 1-4", PortRuns::read),
          "its output port for each LID from 1 on");
  private static final Keys KEYS = Keys.of("a table", SWITCH, PORTS);

  public static final Key<Tree> KEY =
      new Key<>(
          NAME,
          ValueType.anyOf(List.of(ValueType.fileName(), ValueType.listOf(ValueType.mapping(KEYS)))),
          "a site's own forwarding tables, or the path of their dumps");

  private TablesSection() {}

  public static Optional<SiteTables> read(
      Map<String, Tree> sections, Topology topology, Consumer<String> warnings) {
    Tree section = sections.get(NAME);
    if (section == null || Trees.isNothing(section)) {
      return Optional.empty();
    }
    if (section instanceof Tree.Scalar) {
      Path dumps = TextFile.namedIn(ValueType.fileName().read(section));
      return Optional.of(TableDumps.read(dumps, topology, warnings));
    }
    TableCheck check = new TableCheck(topology, section.location());
    for (Tree item : ValueType.listOf(ValueType.tree()).read(section)) {
      Values values = KEYS.read(item);
      TableCheck.Table table = check.open(values.require(SWITCH), values.location());
      IntList ports = values.require(PORTS);
      for (int i = 0; i < ports.size(); i++) {
        table.put(i + 1, ports.getInt(i), values.location());
      }
      table.close();
    }
    // A file that imports a site and adds a switch to it is sound.
    Optional<String> lack = check.lack();
    if (lack.isPresent()) {
      warnings.accept(section.location() + ": " + lack.get() + ", so the manager will reroute");
    }
    return Optional.of(check.finish(warnings));
  }

  public static Tree write(SiteTables tables, Topology topology) {
    List<Fields> items = new ArrayList<>();
    for (Node node : topology.nodes()) {
      byte[] table = tables.bySwitch().get(node.guid());
      if (table != null) {
        items.add(
            new Fields().put(SWITCH.name(), node.name()).put(PORTS.name(), PortRuns.write(table)));
      }
    }
    return Fields.tree(items);
  }
}
