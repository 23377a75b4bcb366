package dev.weft.session.compare;

import dev.weft.api.result.CompareResult;
import dev.weft.management.sm.SmSection;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.ModelSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.FileFormat;
import dev.weft.session.spec.Overrides;
import dev.weft.session.spec.SpecChanges;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.Link;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One file of a study. It makes the file's variants, and refuses any that could not run. */
final class VariedFabric {
  private static final List<String> NODE_SECTIONS = List.of("switches", "hosts", "routers");

  private record Setting(KeyPath path, Tree.Scalar value) {}

  private final SpecReader reader;
  private final Location source;
  private final FabricFiles.Editable file;
  private final List<Tree> yamlFiles = new ArrayList<>();
  private final FabricSpec written;

  /** Variants that differ only in their steps share a fabric. */
  private final Map<List<Setting>, FabricSpec> specs = new HashMap<>();

  VariedFabric(SpecReader reader, Path path) {
    this.reader = reader;
    source = TextFile.source(path);
    file = reader.open(path);
    written =
        reader.read(
            file,
            SpecChanges.NONE.andYaml(
                tree -> {
                  yamlFiles.add(tree);
                  return tree;
                }));
    specs.put(List.of(), written.withVolumesInMemory());
  }

  String name() {
    return written.name();
  }

  Location source() {
    return source;
  }

  /** One for each combination of values. The last key changes fastest. */
  List<Variant> variants(String name, Measured measured, List<Variation> variations) {
    MeasuredScenario scenario = MeasuredScenario.of(written, source, measured);
    VariedKeys keys = new VariedKeys(name, generator(), scenario.noun());
    List<List<Setting>> combinations = List.of(List.of());
    Set<KeyPath> paths = new HashSet<>();
    for (Variation variation : variations) {
      KeyPath path = keys.resolve(variation);
      if (!paths.add(path)) {
        throw variation.location().error(path + " is varied twice");
      }
      combinations =
          combinations.stream()
              .flatMap(
                  earlier ->
                      variation.values().stream()
                          .map(
                              value ->
                                  Stream.concat(
                                          earlier.stream(),
                                          Stream.of(
                                              new Setting(
                                                  path,
                                                  new Tree.Scalar(value, variation.location()))))
                                      .toList()))
              .toList();
    }
    List<Variant> variants =
        combinations.stream()
            .map(settings -> variant(name, scenario, variations, settings))
            .toList();
    for (int i = 0; i < variations.size(); i++) {
      refuseIdle(name, variations.get(i), combinations.get(0).get(i).path, variants);
    }
    return variants;
  }

  private Variant variant(
      String name, MeasuredScenario base, List<Variation> variations, List<Setting> settings) {
    Map<String, String> values = new LinkedHashMap<>();
    IntStream.range(0, settings.size())
        .forEach(i -> values.put(variations.get(i).key(), settings.get(i).value.text()));
    String label =
        name
            + (values.isEmpty()
                ? ""
                : values.entrySet().stream()
                    .map(Object::toString)
                    .collect(Collectors.joining(", ", " with ", "")));
    MeasuredScenario scenario = base;
    List<Setting> ofFile = new ArrayList<>();

    for (Setting setting : settings) {
      if (setting.path.first().equals(base.noun())) {
        scenario = scenario.with(setting.path.last(), setting.value);
      } else {
        ofFile.add(setting);
      }
    }
    try {
      FabricSpec spec = specs.computeIfAbsent(ofFile, this::read).withScenario(scenario.section());
      spec.inputs().addNamedIn(ScenarioSection.NAME, scenario.section());
      spec.newPlan().schedule(spec.scenario().orElseThrow());
      Topology topology = spec.topology();
      return new Variant(
          new CompareResult.Design(
              name,
              Collections.unmodifiableMap(values),
              scenario.title(),
              topology.count(NodeKind.SWITCH),
              topology.links().size(),
              List.of()),
          label,
          spec,
          scenario);
    } catch (InputException e) {
      throw Location.of(label).error(String.valueOf(e.getMessage()));
    }
  }

  private FabricSpec read(List<Setting> settings) {
    SpecChanges changes = SpecChanges.NONE;
    for (Setting setting : settings) {
      Optional<Overrides> flag = asFlag(setting);
      if (flag.isPresent()) {
        changes = changes.and(flag.get());
      } else if (setting.path.first().equals(VariedKeys.CABLE_RATE)) {
        changes = changes.andSections(whole -> withCableRate(whole, setting));
      } else if (FileFormat.SECTIONS.contains(setting.path.first())) {
        changes = changes.andSections(whole -> withSection(whole, setting));
      } else {
        changes =
            changes.andYaml(
                tree ->
                    isPlaceOf(setting.path, tree) ? setting.path.set(tree, setting.value) : tree);
      }
    }
    return reader.read(file, changes).withVolumesInMemory();
  }

  /** These also reach the managers that steps start, and an engine sets a site's tables aside. */
  private static Optional<Overrides> asFlag(Setting setting) {
    Tree.Scalar value = setting.value;
    return switch (setting.path.toString()) {
      case "sm.routing" ->
          Optional.of(
              new Overrides(
                  Optional.of(SmSection.routingEngine(value.text(), value.location())),
                  Optional.empty(),
                  Optional.empty(),
                  Optional.empty()));
      case "sm.adaptive_routing" ->
          Optional.of(
              new Overrides(
                  Optional.empty(),
                  Optional.of(ValueType.bool().read(value)),
                  Optional.empty(),
                  Optional.empty()));
      case "sm.congestion_control" ->
          Optional.of(
              new Overrides(
                  Optional.empty(),
                  Optional.empty(),
                  Optional.of(ValueType.bool().read(value)),
                  Optional.empty()));
      case "model.base" ->
          Optional.of(
              new Overrides(
                  Optional.empty(),
                  Optional.empty(),
                  Optional.empty(),
                  Optional.of(new Located<>(value.text(), value.location()))));
      default -> Optional.empty();
    };
  }

  private static FabricFile withSection(FabricFile whole, Setting setting) {
    String name = setting.path.first();
    Tree section = whole.section(name).orElse(new Tree.Scalar("", setting.value.location()));
    if (name.equals(ModelSection.NAME)
        && section instanceof Tree.Scalar
        && !Trees.isNothing(section)) {
      section = KeyPath.of("base").set(new Tree.Mapping(List.of(), section.location()), section);
    }
    return whole.with(name, setting.path.rest().set(section, setting.value));
  }

  /** The cables have the rate from the start. A step would take their links down for a while. */
  private static FabricFile withCableRate(FabricFile whole, Setting setting) {
    Topology topology = whole.topology();
    Location at = setting.value.location();
    Rate rate = ValueType.rate().read(setting.value);
    Set<PortRef> ports =
        Set.copyOf(
            new ScenarioPlan(topology, List.of(), List.of(), settings -> settings)
                .cabledPorts(new Located<>(setting.path.last(), at)));
    List<Link> links = new ArrayList<>();
    for (Link link : topology.links()) {
      boolean isMeant = ports.contains(link.a()) || ports.contains(link.b());
      Rate best = topology.cable(link.a(), link.b(), Optional.empty()).rate();
      if (isMeant && !rate.min(best).equals(rate)) {
        throw at.error("the ports of %s can do no more than %s", topology.name(link), best);
      }
      links.add(isMeant ? new Link(link.a(), link.b(), rate, link.mtu()) : link);
    }
    return new FabricFile(
        whole.name(),
        new Topology(topology.nodes(), links, topology.origin()),
        whole.sections(),
        whole.warnings());
  }

  /** Whether one file of a chain of imports is where a key of the cabling takes effect. */
  private static boolean isPlaceOf(KeyPath path, Tree yaml) {
    if (path.first().equals(VariedKeys.GENERATE) || NODE_SECTIONS.contains(path.first())) {
      return KeyPath.find(yaml, path.first())
          .flatMap(section -> KeyPath.find(section, path.keys().get(1)))
          .isPresent();
    }
    // Imported nodes keep their rate and LMC.
    return !Set.of("defaults.rate", "defaults.lmc").contains(path.toString())
        || KeyPath.find(yaml, "import").isEmpty()
        || NODE_SECTIONS.stream().anyMatch(section -> KeyPath.find(yaml, section).isPresent());
  }

  /** Equal rows would say that the key does not matter, when it never reached the fabric. */
  private void refuseIdle(String name, Variation variation, KeyPath path, List<Variant> variants) {
    if (FileFormat.SECTIONS.contains(path.first())
        || FileFormat.keys().find(path.first()).isEmpty()) {
      return;
    }
    if (yamlFiles.stream().noneMatch(yaml -> isPlaceOf(path, yaml))) {
      throw variation
          .location()
          .error(
              "this has no effect on %s, %s",
              name,
              NODE_SECTIONS.contains(path.first())
                  ? "whose '%s' have no entry %s"
                      .formatted(path.first(), Quotes.of(path.keys().get(1)))
                  : "whose nodes come from a capture");
    }
    boolean isIdle =
        variation.values().size() > 1
            && variants.stream()
                    .collect(
                        Collectors.groupingBy(
                            variant -> variant.design().values().get(variation.key()),
                            Collectors.mapping(
                                variant -> variant.spec().topology(), Collectors.toList())))
                    .values()
                    .stream()
                    .distinct()
                    .count()
                == 1;
    if (isIdle) {
      throw variation
          .location()
          .error("this has no effect on %s: each value gives the same nodes and cables", name);
    }
  }

  private Optional<String> generator() {
    return yamlFiles.stream()
        .flatMap(yaml -> KeyPath.find(yaml, VariedKeys.GENERATE).stream())
        .map(call -> ((Tree.Mapping) call).entries().get(0).key())
        .findFirst();
  }
}
