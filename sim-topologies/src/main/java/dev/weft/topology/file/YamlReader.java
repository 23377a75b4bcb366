package dev.weft.topology.file;

import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.file.NodeTable.Row;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Gives meaning to the tree of one YAML fabric file. */
final class YamlReader {
  private final Location source;
  private final Values file;
  private final NodeDefaults defaults;
  private final Map<String, Tree> sections = new LinkedHashMap<>();
  private final List<String> warnings;

  YamlReader(Tree tree, Set<String> sectionNames, List<String> warnings) {
    this.source = Location.of(tree.location().source());
    this.warnings = warnings;
    for (Tree.Entry entry : entries(tree)) {
      if (entry.key().equals(FabricKeys.VERSION.name())) {
        // Before the other keys, of which a newer file may have some that are unknown here.
        checkVersion(entry.value());
      } else if (sectionNames.contains(entry.key())) {
        sections.put(entry.key(), entry.value());
      }
    }
    List<Key<?>> sectionKeys =
        sectionNames.stream()
            .sorted()
            .<Key<?>>map(name -> new Key<>(name, ValueType.tree(), "read by its own feature"))
            .toList();
    this.file = FabricKeys.with(sectionKeys).read(tree);
    this.defaults =
        file.get(FabricKeys.DEFAULTS)
            .map(NodeDefaults.BUILT_IN::with)
            .orElse(NodeDefaults.BUILT_IN);
  }

  /** Before {@link #read}, which adds those of the imported file. */
  Map<String, Tree> ownSections() {
    return sections;
  }

  /** The file's sections, if it has no cabling beside them. */
  Optional<Map<String, Tree>> sectionsAlone() {
    return FabricKeys.CABLING.stream().anyMatch(file::has)
        ? Optional.empty()
        : Optional.of(sections);
  }

  /** Each file of a chain of imports adds its {@code defaults} to a list, the innermost first. */
  FabricFile read(
      String defaultName,
      List<Values> statedDefaults,
      Function<Located<String>, FabricFile> importer) {
    if (file.has(FabricKeys.IMPORT) && file.has(FabricKeys.GENERATE)) {
      throw file.location(FabricKeys.GENERATE)
          .error("a file can have 'import' or 'generate', not both");
    }
    Optional<FabricFile> imported = file.get(FabricKeys.IMPORT).map(importer);
    imported.ifPresent(
        other -> {
          warnings.addAll(other.warnings());
          other.sections().forEach(sections::putIfAbsent);
        });
    file.get(FabricKeys.DEFAULTS).ifPresent(statedDefaults::add);
    Optional<Topology> generated =
        file.get(FabricKeys.GENERATE).map(call -> call.generate(defaults, warnings::add));
    Optional<Topology> base = imported.map(FabricFile::topology).or(() -> generated);
    Topology topology = withOrigin(layerOn(base, statedDefaults));
    return new FabricFile(
        file.get(FabricKeys.NAME).orElse(defaultName), topology, sections, warnings);
  }

  private Topology layerOn(Optional<Topology> base, List<Values> statedDefaults) {
    boolean generated = file.has(FabricKeys.GENERATE);
    Location baseLocation = file.location(generated ? FabricKeys.GENERATE : FabricKeys.IMPORT);
    List<Node> baseNodes = base.map(Topology::nodes).orElse(List.of());
    NodeTable nodes = new NodeTable(forNewNodes(baseNodes, statedDefaults));
    for (Node node : baseNodes) {
      nodes.add(generated ? defaults.giveLmc(node) : defaults.limitMtu(node), baseLocation);
    }
    all(FabricKeys.SWITCHES).forEach(entry -> nodes.define(NodeKind.SWITCH, entry));
    all(FabricKeys.HOSTS).forEach(nodes::defineHosts);
    all(FabricKeys.ROUTERS).forEach(entry -> nodes.define(NodeKind.ROUTER, entry));
    for (Row row : nodes.namesakesOfHosts()) {
      warn(row.location, "a host is also called '" + row.node.name() + "'; name it with its HCA");
    }
    if (file.has(FabricKeys.IMPORT) && nodes.rows().size() == baseNodes.size()) {
      file.get(FabricKeys.DEFAULTS).ifPresent(this::warnOfIdleDefaults);
    }

    TopologyBuilder builder = new TopologyBuilder(source);
    nodes.rows().forEach(row -> builder.add(row.node, row.location));
    Cables cables = new Cables(nodes, warnings::add);
    base.ifPresent(cables::inherit);
    all(FabricKeys.LINKS).forEach(cables::add);
    cables.plugInto(builder, baseLocation);
    if (base.isPresent()) {
      nodes.rows().stream()
          .skip(baseNodes.size())
          .filter(row -> !cables.isCabled(row))
          .findFirst()
          .ifPresent(row -> warnOfStray(row, baseNodes));
    }
    base.filter(YamlReader::hasChosenOrigin)
        .map(Topology::origin)
        .filter(port -> port.port() <= builder.node(port.node()).portCount())
        .ifPresent(builder::origin);
    return builder.build();
  }

  /** A new node is like those that are there, as far as no file says otherwise. */
  private static Map<NodeKind, NodeDefaults> forNewNodes(
      List<Node> baseNodes, List<Values> stated) {
    Map<NodeKind, NodeDefaults> byKind = new EnumMap<>(NodeKind.class);
    for (NodeKind kind : NodeKind.values()) {
      NodeDefaults layered = NodeDefaults.usualFor(kind, baseNodes);
      for (Values values : stated) {
        layered = layered.with(values);
      }
      byKind.put(kind, layered);
    }
    return byKind;
  }

  static boolean hasChosenOrigin(Topology topology) {
    return !topology.origin().equals(PortFinder.defaultOrigin(topology.nodes(), topology.links()));
  }

  private Topology withOrigin(Topology topology) {
    PortRef origin =
        file.get(FabricKeys.ORIGIN)
            .map(name -> PortFinder.find(topology, name, file.location(FabricKeys.ORIGIN)))
            .orElse(topology.origin());
    return new Topology(topology.nodes(), topology.links(), origin);
  }

  private void warnOfIdleDefaults(Values given) {
    if (given.has(NodeKeys.RATE) || given.has(NodeDefaults.LMC)) {
      warn(
          given.location(),
          "imported nodes keep their own rate and LMC, whatever the defaults;"
              + " change them under 'switches' and 'hosts'");
    }
  }

  /** A misspelt name would otherwise add a node, when it was meant to change one. */
  private void warnOfStray(Row row, List<Node> baseNodes) {
    List<String> names = baseNodes.stream().map(Node::host).toList();
    String hint = names.contains(row.node.host()) ? "" : Spelling.hint(row.node.host(), names);
    warn(row.location, "this adds " + row.node.name() + ", which has no cable" + hint);
  }

  private void warn(Location location, String cause) {
    warnings.add(location.say(cause));
  }

  private <T> List<T> all(Key<List<T>> key) {
    return file.get(key).orElse(List.of());
  }

  private List<Tree.Entry> entries(Tree tree) {
    if (tree instanceof Tree.Mapping mapping) {
      return mapping.entries();
    }
    if (tree instanceof Tree.Scalar scalar && scalar.text().isEmpty()) {
      throw source.error("the file is empty apart from comments");
    }
    throw tree.location().error(FabricText.NEITHER);
  }

  private static void checkVersion(Tree tree) {
    int version = FabricKeys.VERSION.type().read(tree);
    if (version > FabricKeys.CURRENT_VERSION) {
      throw tree.location()
          .error(
              "the file is of version %d and needs a newer weft; this one reads up to version %d",
              version, FabricKeys.CURRENT_VERSION);
    }
  }
}
