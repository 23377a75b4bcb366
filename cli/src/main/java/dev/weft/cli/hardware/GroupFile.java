package dev.weft.cli.hardware;

import dev.weft.cli.output.OutputFiles;
import dev.weft.partition.PartitionSection;
import dev.weft.partition.Partitions;
import dev.weft.partition.SectionWriter;
import dev.weft.sm.SaMemory;
import dev.weft.takeover.SaState;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.file.Fields;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.yaml.YamlPrinter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The file beside the LID state in which a manager keeps its broadcast groups and the levels of its
 * paths. It is a fabric file with nothing but partitions, which have no members.
 */
public final class GroupFile {
  private static final String HEADER = "# weft's record of the groups that its SA served last\n";

  private GroupFile() {}

  public static Path beside(Path lidState) {
    return Path.of(lidState + ".groups");
  }

  /** If the disk fails later, the fabric matters more, and {@code warn} is told. */
  public static SaMemory open(Path file, Consumer<String> warn) {
    return new SaMemory(
        Optional.of(file).filter(Files::exists).map(saved -> read(saved, warn)),
        served -> {
          try {
            OutputFiles.write(Map.of(file, out -> write(served, out)));
          } catch (IOException | InputException e) {
            warn.accept("cannot save the groups: " + e.getMessage());
          }
        });
  }

  private static SaState read(Path file, Consumer<String> warn) {
    return SaState.of(
        PartitionSection.read(
            FabricFiles.readSections(
                    file, Set.of(PartitionSection.NAME), NodeNameMap.NONE, new InputFiles(), warn)
                .trees()));
  }

  private static void write(SaState served, Writer out) throws IOException {
    Location nowhere = Location.of("");
    Partitions partitions =
        new Partitions(
            served.partitions().stream()
                .map(number -> served.definition(number, nowhere))
                .toList());
    out.write(HEADER);
    YamlPrinter.print(
        new Fields()
            .put("version", 1)
            .put(PartitionSection.NAME, SectionWriter.write(partitions, nowhere))
            .toTree(),
        out);
  }
}
