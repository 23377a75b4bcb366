package dev.weft.session.spec;

import dev.weft.management.partition.PartitionSection;
import dev.weft.management.qos.QosSection;
import dev.weft.management.sm.SmSection;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.CountersSection;
import dev.weft.session.section.IpoibSection;
import dev.weft.session.section.ModelSection;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.HostSoftware;
import dev.weft.topology.Topology;
import dev.weft.topology.file.CaptureSection;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.tree.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The whole fabric file: its cabling, and the section of each feature. Declaring a section's keys
 * takes time at every start, so nothing here touches a section that a file does not have.
 */
public final class FileFormat {
  /** The names of the top-level keys that are not about cabling. */
  public static final Set<String> SECTIONS =
      Set.of(
          ModelSection.NAME,
          SmSection.NAME,
          PartitionSection.NAME,
          QosSection.NAME,
          TablesSection.NAME,
          ScenarioSection.NAME,
          CountersSection.NAME,
          CaptureSection.NAME,
          SrpSection.NAME,
          IpoibSection.NAME);

  private FileFormat() {}

  /** Every key, as a schema needs them. */
  public static Keys keys() {
    return FabricFiles.keysWith(
        List.of(
            ModelSection.KEY,
            SmSection.KEY,
            PartitionSection.KEY,
            QosSection.KEY,
            TablesSection.KEY,
            ScenarioSection.KEY,
            CountersSection.KEY,
            CaptureSection.KEY,
            SrpSection.KEY,
            IpoibSection.KEY));
  }

  static List<HostSoftware> softwareIn(FabricFile file) {
    List<HostSoftware> software = new ArrayList<>();
    Topology topology = file.topology();
    file.section(CountersSection.NAME)
        .ifPresent(tree -> software.add(CountersSection.read(tree, topology)));
    file.section(SrpSection.NAME).ifPresent(tree -> software.add(SrpSection.read(tree, topology)));
    file.section(IpoibSection.NAME)
        .ifPresent(tree -> software.add(IpoibSection.read(tree, topology)));
    return List.copyOf(software);
  }
}
