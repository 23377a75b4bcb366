package dev.weft.session.analysis.export;

import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.CountersSection;
import dev.weft.session.section.IpoibSection;
import dev.weft.session.section.SrpSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.topology.CanonicalOrder;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.tree.Tree;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts a whole fabric file in the order of its names, unless that would change what it means. */
final class ExportOrder {
  /** These deal out addresses, partners or random numbers by the order of the hosts. */
  private static final Set<String> ORDERED =
      Set.of(ScenarioSection.NAME, SrpSection.NAME, IpoibSection.NAME);

  private ExportOrder() {}

  static FabricSpec of(FabricSpec spec) {
    FabricFile file = spec.file();
    if (!Collections.disjoint(ORDERED, file.sections().keySet())) {
      return spec;
    }
    Topology sorted = CanonicalOrder.of(file.topology());
    Map<String, Tree> sections = new LinkedHashMap<>(file.sections());
    TablesSection.read(sections, sorted, warning -> {})
        .ifPresent(tables -> sections.put(TablesSection.NAME, TablesSection.write(tables, sorted)));
    sections.computeIfPresent(
        CountersSection.NAME,
        (name, counters) -> CountersSection.read(counters, sorted).write(sorted));
    FabricSpec result =
        FabricSpec.of(
            new FabricFile(file.name(), sorted, sections, file.warnings()),
            spec.inputs(),
            spec.overrides());
    // A manager that names only its host runs on the first adapter.
    return managers(result).equals(managers(spec)) ? result : spec;
  }

  /** For a format that holds no section. */
  static FabricFile ofCabling(FabricFile file) {
    return new FabricFile(
        file.name(), CanonicalOrder.of(file.topology()), Map.of(), file.warnings());
  }

  private static List<String> managers(FabricSpec spec) {
    return spec.managers().stream().map(sm -> spec.topology().name(sm.port())).toList();
  }
}
