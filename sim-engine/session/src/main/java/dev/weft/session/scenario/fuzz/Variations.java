package dev.weft.session.scenario.fuzz;

import dev.weft.management.congestion.CongestionSection;
import dev.weft.management.sm.SmSection;
import dev.weft.session.section.ModelSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Tree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives some seeds the features and the model on which the file is silent. */
final class Variations {
  /** Keys of a manager, each of which one seed in {@link #FEATURE_ODDS} turns on. */
  private static final List<String> FEATURES = List.of("adaptive_routing", CongestionSection.NAME);

  private static final int FEATURE_ODDS = 3;
  private static final int MODEL_ODDS = 4;
  private static final int MOST_ODD_LINKS = 4;
  private static final List<String> LENGTHS = List.of("1m", "30m", "150m", "2km", "40km");

  private Variations() {}

  static FuzzTarget of(FuzzTarget target, Dice dice) {
    FabricSpec spec = target.spec();
    List<Tree.Mapping> entries = target.managerEntries();
    for (String feature : FEATURES) {
      if (dice.oneIn(FEATURE_ODDS)
          && entries.stream()
              .flatMap(entry -> entry.entries().stream())
              .noneMatch(stated -> stated.key().equals(feature))) {
        entries =
            entries.stream()
                .map(entry -> Fields.without(entry).put(feature, true).toTree())
                .toList();
      }
    }
    FabricFile file = spec.file().with(SmSection.NAME, Fields.tree(entries));
    if (dice.oneIn(MODEL_ODDS) && file.section(ModelSection.NAME).isEmpty()) {
      file = file.with(ModelSection.NAME, model(spec.topology(), dice));
    }
    return new FuzzTarget(FabricSpec.of(file, spec.inputs(), spec.overrides()), entries);
  }

  private static Tree model(Topology topology, Dice dice) {
    Fields model =
        new Fields()
            .put("base", dice.pick(List.of("ideal", "calibrated")))
            .put("switch_latency", dice.between(20, 2000) + "ns")
            .put("host_latency", dice.between(0, 5000) + "ns")
            .put("message_gap", dice.between(0, 500) + "ns")
            .put("cable_length", dice.between(1, 100) + "m");
    if (dice.oneIn(2)) {
      model.put("host_bandwidth", dice.between(1, 200) + "Gb/s");
    }
    if (dice.oneIn(2)) {
      model.put("buffer_size", dice.between(8, 256) + "KiB");
    }
    // Paths of very different lengths bring packets far out of order.
    Fields links = new Fields();
    Stream.generate(() -> dice.pickIfAny(topology.links()))
        .limit(MOST_ODD_LINKS)
        .flatMap(Optional::stream)
        .distinct()
        .forEach(
            link ->
                links.put(
                    topology.name(link.a()), new Fields().put("cable_length", dice.pick(LENGTHS))));
    return (topology.links().isEmpty() ? model : model.put("links", links)).toTree();
  }
}
