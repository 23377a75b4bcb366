package dev.weft.session.spec;

import static java.util.Objects.requireNonNull;

import dev.weft.management.partition.PartitionSection;
import dev.weft.management.qos.QosSection;
import dev.weft.management.sm.SmSection;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.CountersSection;
import dev.weft.session.section.IpoibSection;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.HostSoftware;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Tree;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The whole fabric file: its cabling, and the section of each feature. */
public final class FileFormat {
  /** A section that puts software on hosts, and what reads it. */
  private record SoftwareSection(Key<?> key, BiFunction<Tree, Topology, HostSoftware> reader) {}

  private static final List<SoftwareSection> SOFTWARE =
      List.of(
          new SoftwareSection(CountersSection.KEY, CountersSection::read),
          new SoftwareSection(SrpSection.KEY, SrpSection::read),
          new SoftwareSection(IpoibSection.KEY, IpoibSection::read));

  /** The names of the top-level keys that are not about cabling. */
  public static final Set<String> SECTIONS =
      Stream.concat(
              Stream.of(
                  SmSection.NAME,
                  PartitionSection.NAME,
                  QosSection.NAME,
                  TablesSection.NAME,
                  ScenarioSection.NAME),
              SOFTWARE.stream().map(section -> section.key.name()))
          .collect(Collectors.toUnmodifiableSet());

  private FileFormat() {}

  /** Every key, as a schema needs them. It is a method, since declaring the steps takes time. */
  public static Keys keys() {
    Stream<Key<?>> ofManagement =
        Stream.of(
            SmSection.KEY,
            PartitionSection.KEY,
            QosSection.KEY,
            TablesSection.KEY,
            ScenarioSection.KEY);
    return FabricFiles.keysWith(
        Stream.concat(ofManagement, SOFTWARE.stream().map(SoftwareSection::key)).toList());
  }

  static List<HostSoftware> softwareIn(FabricFile file) {
    return SOFTWARE.stream()
        .filter(section -> file.sections().containsKey(section.key.name()))
        .map(
            section ->
                section.reader.apply(
                    requireNonNull(file.sections().get(section.key.name())), file.topology()))
        .toList();
  }
}
