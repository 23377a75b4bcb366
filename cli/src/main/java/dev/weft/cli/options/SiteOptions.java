package dev.weft.cli.options;

import dev.weft.cli.output.Terminal;
import dev.weft.sim.file.FileFormat;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tables.TableDumps;
import dev.weft.topology.tables.TablesSection;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that bring a site's other files to its fabric. */
public final class SiteOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--node-name-map",
      paramLabel = "FILE",
      description = "Names for the nodes of a capture or of the real fabric, by GUID.")
  private @Nullable Path nameMap;

  @Option(
      names = "--tables",
      paramLabel = "PATH",
      description = "Follow the site's own forwarding tables, from a dump or a folder of dumps.")
  private @Nullable Path tables;

  private @Nullable NodeNameMap names;
  private final InputFiles inputs = new InputFiles();

  /** The files that have been read through these flags. */
  public InputFiles inputs() {
    return inputs;
  }

  public OverwriteGuard guard() {
    return new OverwriteGuard(command.commandLine().getParseResult(), inputs);
  }

  NodeNameMap names(Terminal terminal) {
    if (names == null) {
      refuseSharedInput();
      names =
          nameMap == null
              ? NodeNameMap.NONE
              : NodeNameMap.read(
                  TextFile.read(nameMap, terminal::warn), TextFile.source(nameMap), terminal::warn);
    }
    return names;
  }

  /** As any flag does, {@code --routing} overrides the file, and with it the file's tables. */
  public FabricFile read(Path path, Terminal terminal) {
    if (tables != null) {
      inputs.add(tables);
    }
    FabricFile file = FabricFiles.read(path, FileFormat.SECTIONS, names(terminal), inputs);
    Topology topology = file.topology();
    topology.nodes().stream()
        .filter(names(terminal)::renames)
        .findFirst()
        .ifPresent(
            node ->
                terminal.warn(
                    "%s: the node name map is for captures, so %s keeps the name that this file gives it"
                        .formatted(TextFile.source(path), node.name())));
    boolean isOverridden =
        tables != null || command.commandLine().getParseResult().hasMatchedOption("--routing");
    FabricFile whole =
        FileFormat.complete(isOverridden ? file.without(TablesSection.NAME) : file, terminal::warn);
    return tables == null
        ? whole
        : whole.with(
            TablesSection.NAME,
            TablesSection.write(TableDumps.read(tables, topology, terminal::warn), topology));
  }

  /** Whichever was read second would find nothing left, and be called empty. */
  private void refuseSharedInput() {
    Stream<Object> files =
        command.commandLine().getParseResult().matchedPositionals().stream()
            .map(parameter -> parameter.<Object>getValue());
    if (Stream.concat(files, Stream.of(nameMap, tables))
            .filter(TextFile.STANDARD_INPUT::equals)
            .count()
        > 1) {
      throw new InputException(
          TextFile.source(TextFile.STANDARD_INPUT),
          "only one file can be '-'; for another pipe, use the shell's <(COMMAND)");
    }
  }
}
