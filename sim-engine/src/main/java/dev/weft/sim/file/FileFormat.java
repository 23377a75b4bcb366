package dev.weft.sim.file;

import dev.weft.partition.PartitionSection;
import dev.weft.partition.Partitions;
import dev.weft.partition.PortNames;
import dev.weft.qos.QosSection;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.script.Script;
import dev.weft.sm.Policy;
import dev.weft.sm.SmSection;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Tree;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The whole fabric file: its cabling, and the section of each feature. */
public final class FileFormat {
  /** The names of the top-level keys that are not about cabling. */
  public static final Set<String> SECTIONS =
      Stream.concat(
              Stream.of(
                  SmSection.NAME,
                  PartitionSection.NAME,
                  QosSection.NAME,
                  TablesSection.NAME,
                  Script.NAME),
              Installation.sections().map(Key::name))
          .collect(Collectors.toUnmodifiableSet());

  private FileFormat() {}

  /**
   * Every key, as a schema needs them. A run that has no scenario is spared declaring its steps.
   */
  public static Keys keys() {
    Stream<Key<?>> ofManagement =
        Stream.of(
            SmSection.KEY, PartitionSection.KEY, QosSection.KEY, TablesSection.KEY, Script.KEY);
    return FabricFiles.keysWith(Stream.concat(ofManagement, Installation.sections()).toList());
  }

  public static FabricFile read(Path path, Consumer<String> warn) {
    return complete(FabricFiles.read(path, SECTIONS), warn);
  }

  /** Messages call the text by the given name. */
  public static FabricFile parse(String text, String name, Consumer<String> warn) {
    return complete(FabricFiles.parse(text, name, SECTIONS), warn);
  }

  /** Takes in the files that its sections name. */
  public static FabricFile complete(FabricFile file, Consumer<String> warn) {
    file.warnings().forEach(warn);
    Map<String, Tree> sections = Policy.inline(file.sections(), warn);
    Partitions partitions = Policy.read(sections).partitions();
    if (!partitions.isEmpty()) {
      partitions.warnOfUnknownGuids(PortNames.of(file.topology().nodes()), warn);
    }
    FabricFile inlined = new FabricFile(file.name(), file.topology(), sections, file.warnings());
    return TablesSection.read(sections, file.topology(), warn)
        .map(
            tables ->
                inlined.with(TablesSection.NAME, TablesSection.write(tables, file.topology())))
        .orElse(inlined);
  }
}
