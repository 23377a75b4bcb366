package dev.weft.session.spec;

import dev.weft.management.partition.Partitions;
import dev.weft.management.partition.PortNames;
import dev.weft.management.sm.OpenSmImport;
import dev.weft.management.sm.SmSection;
import dev.weft.management.sm.SubnetPolicy;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.SrpSection;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.file.TableSource;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tables.TableDumps;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Reads fabric files and captures, together with the other files of their site. */
public final class SpecReader {
  private final NodeNameMap names;
  private final Optional<Path> tables;
  private final Overrides overrides;
  private final Optional<Path> openSmConf;
  private final Consumer<String> warn;
  private final InputFiles inputs = new InputFiles();

  public SpecReader(Consumer<String> warn) {
    this(Optional.empty(), Optional.empty(), Overrides.NONE, Optional.empty(), warn);
  }

  /** {@code tables} and an overriding engine each take the place of a file's own tables. */
  public SpecReader(
      Optional<Path> nameMap,
      Optional<Path> tables,
      Overrides overrides,
      Optional<Path> openSmConf,
      Consumer<String> warn) {
    names =
        nameMap
            .map(path -> NodeNameMap.read(TextFile.read(path, warn), TextFile.source(path), warn))
            .orElse(NodeNameMap.NONE);
    this.tables = tables;
    this.overrides = overrides;
    this.openSmConf = openSmConf;
    this.warn = warn;
    tables.ifPresent(inputs::add);
  }

  /** The files that have been met so far, even if the fabric was then refused. */
  public InputFiles inputs() {
    return inputs;
  }

  public FabricSpec read(Path path) {
    return specOf(readFile(path), overrides);
  }

  /** Opens a file, of which {@link #read(FabricFiles.Editable, SpecChanges)} reads variants. */
  public FabricFiles.Editable open(Path path) {
    return FabricFiles.editable(path, FileFormat.SECTIONS, names, inputs);
  }

  /** The changes outrank the file, an opensm.conf and the flags. */
  public FabricSpec read(FabricFiles.Editable file, SpecChanges changes) {
    Overrides changed = changes.overrides().or(overrides);
    if (tables.isPresent() && changes.overrides().routing().isPresent()) {
      throw Location.of("--tables").error("no routing engine has an effect beside these tables");
    }
    return specOf(changes.sections().apply(complete(file.read(changes.yaml()), changed)), changed);
  }

  /** Messages call the text by the given name. */
  public FabricSpec parse(String text, String name) {
    return specOf(
        complete(FabricFiles.parse(text, name, FileFormat.SECTIONS, inputs), overrides), overrides);
  }

  /** For a file that will not be booted, such as a plan whose managers are on other hosts. */
  public FabricFile readFile(Path path) {
    FabricFile file = FabricFiles.read(path, FileFormat.SECTIONS, names, inputs);
    file.topology().nodes().stream()
        .filter(names::renames)
        .findFirst()
        .ifPresent(
            node ->
                warn.accept(
                    "%s: the node name map is for captures, so %s keeps the name that this file gives it"
                        .formatted(TextFile.source(path), node.name())));
    return complete(file, overrides);
  }

  /** The file, if there is one, need not describe a fabric. */
  public HardwareSpec readForHardware(Optional<Path> path) {
    FabricFiles.Sections file =
        path.map(given -> FabricFiles.readSections(given, FileFormat.SECTIONS, names, inputs, warn))
            .orElse(new FabricFiles.Sections(Map.of(), Optional.empty()));
    inputs.takeBundledTables(); // Tables are never written to hardware.
    refuseScenario(file.trees());
    return forHardware(inlineForHardware(file.trees()), file.cabling());
  }

  /** For the sections of a file that has been read. With none, only the flags count. */
  public HardwareSpec forHardware(Map<String, Tree> read, Optional<Topology> plan) {
    Map<String, Tree> sections = read.isEmpty() ? inlineForHardware(read) : read;
    return new HardwareSpec(
        SmSection.read(sections).stream()
            .map(
                sm ->
                    new SmSection(
                        sm.host(), overrides.applyOnHardware(sm.settings()), sm.location()))
            .toList(),
        SrpSection.mappingIn(sections),
        plan,
        names,
        inputs);
  }

  private FabricSpec specOf(FabricFile file, Overrides overrides) {
    FabricSpec spec = FabricSpec.of(file, inputs, overrides);
    spec.section(SrpSection.class).ifPresent(srp -> srp.warnings().forEach(warn));
    return spec;
  }

  /** Takes in the files that its sections name. */
  private FabricFile complete(FabricFile written, Overrides overrides) {
    Topology topology = written.topology();
    FabricFile file =
        tables.isPresent() || overrides.routing().isPresent()
            ? written.without(TablesSection.NAME)
            : written;
    file.warnings().forEach(warn);
    Map<String, Tree> sections = inline(file.sections(), guid -> portName(topology, guid), true);
    Partitions partitions = SubnetPolicy.read(sections).partitions();
    if (!partitions.isEmpty()) {
      partitions.warnOfUnknownGuids(PortNames.of(topology.nodes()), warn);
    }
    FabricFile inlined =
        overrides.writeInto(new FabricFile(file.name(), topology, sections, file.warnings()));
    Optional<TableSource> bundled =
        inputs.takeBundledTables().filter(dump -> overrides.routing().isEmpty());
    return tables
        .map(path -> TableDumps.read(path, topology, warn))
        .or(() -> TablesSection.read(sections, topology, warn))
        .or(() -> bundled.flatMap(dump -> TableDumps.readBundled(dump, topology, warn)))
        .map(site -> inlined.with(TablesSection.NAME, TablesSection.write(site, topology)))
        .orElse(inlined);
  }

  private Map<String, Tree> inlineForHardware(Map<String, Tree> sections) {
    return inline(sections, guid -> Optional.empty(), false);
  }

  private Map<String, Tree> inline(
      Map<String, Tree> sections, LongFunction<Optional<String>> portNames, boolean isSimulated) {
    return SubnetPolicy.inline(
        new OpenSmImport(sections, portNames, isSimulated, inputs::add, warn).inline(openSmConf),
        inputs::add,
        warn);
  }

  private static Optional<String> portName(Topology topology, long guid) {
    return IntStream.range(0, topology.nodes().size())
        .boxed()
        .flatMap(
            node ->
                topology.nodes().get(node).endPorts().stream()
                    .filter(port -> port.guid() == guid)
                    .map(port -> new PortRef(node, port.number())))
        .findFirst()
        .map(topology::name);
  }

  private static void refuseScenario(Map<String, Tree> sections) {
    Tree scenario = sections.get(ScenarioSection.NAME);
    List<Named<Tree>> keys =
        scenario == null
            ? List.of()
            : ValueType.listOf(ValueType.named("a step", ValueType.tree())).read(scenario).stream()
                .flatMap(List::stream)
                .filter(key -> !ScenarioSection.TIMING.contains(key.name()))
                .toList();
    if (!keys.isEmpty()) {
      throw new InputException(
          keys.get(0).location(),
          "the scenario's step "
              + Quotes.of(keys.get(0).name())
              + " is for simulation, and cannot be played with --hardware");
    }
  }
}
