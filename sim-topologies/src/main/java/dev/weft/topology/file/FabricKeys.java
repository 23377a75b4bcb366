package dev.weft.topology.file;

import static dev.weft.topology.tree.ValueType.located;
import static dev.weft.topology.tree.ValueType.mapping;
import static dev.weft.topology.tree.ValueType.named;
import static dev.weft.topology.tree.ValueType.text;

import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;

/** The top-level keys of a fabric file, apart from the sections that other features own. */
final class FabricKeys {
  static final int CURRENT_VERSION = 1;

  static final Key<Integer> VERSION =
      new Key<>("version", ValueType.integer(1, Integer.MAX_VALUE), "the version of the format");
  static final Key<String> NAME = new Key<>("name", text(), "what reports call the fabric");
  static final Key<Located<String>> IMPORT =
      new Key<>("import", located(text()), "a capture or fabric file to start from");
  static final Key<GeneratorCall> GENERATE =
      new Key<>("generate", GeneratorCall.TYPE, "a generated fabric to start from");
  static final Key<Values> DEFAULTS =
      new Key<>(
          "defaults", mapping(NodeDefaults.KEYS), "what nodes have unless they say otherwise");
  static final Key<List<Named<Values>>> SWITCHES = nodes("switches", NodeKeys.SWITCH);
  static final Key<List<Named<Values>>> HOSTS = nodes("hosts", NodeKeys.HOST);
  static final Key<List<Named<Values>>> ROUTERS = nodes("routers", NodeKeys.ROUTER);
  static final Key<List<Cables.Entry>> LINKS =
      new Key<>("links", ValueType.listOf(Cables.ENTRY), "the cables");
  static final Key<String> ORIGIN =
      new Key<>("origin", text(), "where the subnet manager and tools attach by default");

  static final List<Key<?>> CABLING = List.of(IMPORT, GENERATE, SWITCHES, HOSTS, ROUTERS, LINKS);

  private static final Keys ALL =
      Keys.of(
          "a fabric file",
          VERSION,
          NAME,
          IMPORT,
          GENERATE,
          DEFAULTS,
          SWITCHES,
          HOSTS,
          ROUTERS,
          LINKS,
          ORIGIN);

  private FabricKeys() {}

  static Keys with(List<Key<?>> sections) {
    return ALL.extend(ALL.what(), sections.toArray(Key<?>[]::new));
  }

  private static Key<List<Named<Values>>> nodes(String name, Keys keys) {
    return new Key<>(name, named(name, mapping(keys)), "the " + name + " by name");
  }
}
