package dev.weft.session.scenario.fuzz;

import dev.weft.management.sm.Secrets;
import dev.weft.management.sm.SmSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.Overrides;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The fabric that is fuzzed.
 *
 * @param spec one whose {@code sm} section is {@code managerEntries}
 */
public record FuzzTarget(FabricSpec spec, List<Tree.Mapping> managerEntries) {
  /** A routing engine goes into the managers' entries, so that a replay needs no flag. */
  public static FuzzTarget of(FabricSpec spec) {
    Tree.Mapping none = new Fields().toTree();
    List<Tree> listed =
        ValueType.listOf(ValueType.tree())
            .read(spec.file().sections().getOrDefault(SmSection.NAME, none));
    List<Tree.Mapping> entries = new ArrayList<>();
    for (Tree item : listed.isEmpty() ? List.<Tree>of(none) : listed) {
      Tree.Mapping entry = item instanceof Tree.Mapping mapping ? mapping : none;
      entries.add(
          spec.overrides()
              .routing()
              .map(
                  engine -> Fields.without(entry, "routing").put("routing", engine.name()).toTree())
              .orElse(entry));
    }
    // A replay is made to be passed on, so the real keys stay out of it.
    List<Tree.Mapping> harmless = Secrets.withStandIns(entries);
    FabricFile file = spec.withVolumesInMemory().file().with(SmSection.NAME, Fields.tree(harmless));
    return new FuzzTarget(FabricSpec.of(file, spec.inputs(), Overrides.NONE), harmless);
  }

  Duration longestSweepInterval() {
    return Collections.max(
        spec.managers().stream().map(manager -> manager.settings().sweepInterval()).toList());
  }
}
