package dev.weft.session.section;

import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.fabric.model.Parameters;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.FarEnds;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.Fields;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Units;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code model} section of a fabric file: the times and limits of its devices and cables. */
public final class ModelSection {
  public static final String NAME = "model";

  /** For a step that changes a link's. */
  public static final ValueType<Double> BIT_ERROR_RATE = ModelKeys.BIT_ERROR_RATE;

  private static final String IDEAL = "ideal";

  private static final Key<String> BASE =
      new Key<>(
          "base",
          ValueType.oneOf(List.of("calibrated", IDEAL)),
          "the values of all that is not stated");
  private static final Key<List<Named<Values>>> NODES =
      new Key<>(
          "nodes",
          ValueType.named(
              "the model's nodes",
              ValueType.mapping(
                  ModelKeys.of(
                      "a node's model",
                      ModelKeys.Owner.HOST,
                      ModelKeys.Owner.SWITCH,
                      ModelKeys.Owner.NODE))),
          "what differs on some hosts, adapters or switches");
  private static final Key<List<Named<Values>>> LINKS =
      new Key<>(
          "links",
          ValueType.named(
              "the model's links",
              ValueType.mapping(ModelKeys.of("a link's model", ModelKeys.Owner.LINK))),
          "what differs on the cables in some ports");
  private static final Keys KEYS =
      ModelKeys.of("the model", ModelKeys.Owner.values()).extend("the model", BASE, NODES, LINKS);

  public static final Key<Values> KEY =
      new Key<>(
          NAME,
          ValueType.either(
              ValueType.checked(BASE.type()).map(base -> KEYS.readAs(BASE, base)),
              ValueType.mapping(KEYS)),
          "the times and limits of hosts, switches and cables");

  private final Topology topology;
  private final PortSelector names;
  private final Parameters usual;
  private final Map<Integer, Parameters> byNode = new HashMap<>();
  private final Map<PortRef, Parameters> byPort = new HashMap<>();

  private ModelSection(Values values, Topology topology) {
    this.topology = topology;
    names = new PortSelector(topology);
    usual =
        (values.get(BASE).filter(IDEAL::equals).isPresent()
                ? Parameters.IDEAL
                : Parameters.CALIBRATED)
            .with(ModelKeys.statedIn(values));
    checkBootTime(usual, values);
    values.get(NODES).orElse(List.of()).forEach(this::readNodes);
    FarEnds farEnds = new FarEnds(topology);
    values.get(LINKS).orElse(List.of()).forEach(entry -> readLinks(entry, farEnds));
  }

  public static FabricModel read(Tree section, Topology topology) {
    ModelSection read = new ModelSection(KEY.type().read(section), topology);
    return new FabricModel(read.usual, read.byNode, read.byPort);
  }

  /** A file's section, if it has one, with another base. */
  public static Tree withBase(Optional<Tree> section, Located<String> base) {
    Tree name = ValueType.checked(BASE.type()).read(new Tree.Scalar(base.value(), base.location()));
    return section
        .filter(tree -> !(tree instanceof Tree.Scalar))
        .map(tree -> Trees.with(tree, BASE.name(), name))
        .orElse(name);
  }

  /** The same section for the same fabric under other names. */
  public static Tree renamed(Tree section, Topology before, Topology after) {
    if (!(section instanceof Tree.Mapping mapping)) {
      return section;
    }
    PortSelector names = new PortSelector(before);
    Fields renamed = Fields.without(mapping, NODES.name(), LINKS.name());
    for (Tree.Entry part : mapping.entries()) {
      if (part.key().equals(NODES.name())) {
        renamed.put(
            part.key(),
            renamed(
                part.value(),
                text -> names.nodes(text).stream().map(node -> after.nodes().get(node).name())));
      } else if (part.key().equals(LINKS.name())) {
        renamed.put(
            part.key(), renamed(part.value(), text -> names.ports(text).stream().map(after::name)));
      }
    }
    return renamed.toTree();
  }

  private static Fields renamed(Tree entries, Function<Located<String>, Stream<String>> newNames) {
    Fields renamed = new Fields();
    for (Named<Tree> entry : ValueType.named(NAME, ValueType.tree()).read(entries)) {
      renamed.put(
          newNames
              .apply(new Located<>(entry.name(), entry.location()))
              .collect(Collectors.joining(",")),
          entry.value());
    }
    return renamed;
  }

  private void readNodes(Named<Values> entry) {
    Map<Parameter, Double> stated = ModelKeys.statedIn(entry.value());
    for (int index : names.nodes(new Located<>(entry.name(), entry.location()))) {
      Node node = topology.nodes().get(index);
      ModelKeys.Owner other = node.isSwitch() ? ModelKeys.Owner.HOST : ModelKeys.Owner.SWITCH;
      for (Key<?> key : ModelKeys.of(NAME, other).all()) {
        if (entry.value().has(key)) {
          throw entry
              .value()
              .location(key)
              .error(
                  "'%s' has no effect on %s, which is %s switch",
                  key.name(), node.name(), node.isSwitch() ? "a" : "no");
        }
      }
      Parameters own = byNode.getOrDefault(index, usual).with(stated);
      checkBootTime(own, entry.value());
      byNode.put(index, own);
    }
  }

  private void readLinks(Named<Values> entry, FarEnds farEnds) {
    if (entry.name().contains(" -- ")) {
      throw entry.location().error("name a link by the port at one of its ends, as in leaf1:37");
    }
    Map<Parameter, Double> stated = ModelKeys.statedIn(entry.value());
    List<PortRef> ports = names.ports(new Located<>(entry.name(), entry.location()));
    if (ports.stream().allMatch(port -> farEnds.cableAt(port).isEmpty())) {
      throw entry.location().error(Quotes.of(entry.name()) + " has no cable");
    }
    for (PortRef port : ports) {
      Parameters own = byPort.getOrDefault(port, usual).with(stated);
      byPort.put(port, own);
      farEnds.cableAt(port).ifPresent(link -> byPort.put(link.otherEnd(port), own));
    }
  }

  /** A manager that sweeps once would find only part of the fabric. */
  private static void checkBootTime(Parameters parameters, Values values) {
    if (parameters.get(Parameter.BOOT_TIME) < 3 * parameters.get(Parameter.TRAINING_TIME)) {
      throw values
          .location(ModelKeys.keyOf(Parameter.TRAINING_TIME))
          .error(
              "boot_time, which is %s, must be at least three times the training_time, so that links are up when the manager starts",
              Units.time(parameters.picos(Parameter.BOOT_TIME) / Picos.NANOSECOND));
    }
  }
}
