package dev.weft.topology.file;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.plan.CablingPlan;
import dev.weft.topology.plan.PlanReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses a cabling plan where a fabric is read. It carries the plan for a caller that can use one,
 * since a pipe cannot be read again.
 */
public final class PlanInsteadOfFabric extends InputException {
  private static final long serialVersionUID = 1L;
  private static final Pattern PART = Pattern.compile("(?i)[^.~].*\\.(csv|tsv|ndt)(\\.gz)?");

  private final transient Location source;
  private final transient List<PlanReader> parts;
  private final transient List<String> warnings;

  private PlanInsteadOfFabric(Location source, List<PlanReader> parts, List<String> warnings) {
    super(source, ForeignFile.NDT.explanation());
    this.source = source;
    this.parts = parts;
    this.warnings = warnings;
  }

  static void refuseText(String text, Location source, List<String> warnings) {
    Optional<PlanReader> plan = PlanReader.of(text, source);
    if (plan.isPresent()) {
      throw new PlanInsteadOfFabric(source, List.of(plan.get()), warnings);
    }
  }

  /** A folder is a plan if any of its tables is one. */
  static void refuseFolder(Path folder) {
    List<PlanReader> parts = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (Path file : tablesIn(folder)) {
      Location part = TextFile.source(file);
      PlanReader.of(TextFile.read(file, warnings::add), part)
          .ifPresentOrElse(
              parts::add, () -> warnings.add(part.say("left out, since it has no plan's heading")));
    }
    if (!parts.isEmpty()) {
      throw new PlanInsteadOfFabric(TextFile.source(folder), parts, warnings);
    }
  }

  /**
   * The plan, if it is this file or folder itself. One that a fabric file imports stays refused.
   */
  public CablingPlan planAt(Path path, Consumer<String> warn) {
    if (!source.equals(TextFile.source(path))) {
      throw this;
    }
    warnings.forEach(warn);
    return new CablingPlan(parts.stream().flatMap(part -> part.rows(warn).stream()).toList());
  }

  private static List<Path> tablesIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> PART.matcher(String.valueOf(file.getFileName())).matches())
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw TextFile.source(folder).error("cannot read the folder: " + e.getMessage());
    }
  }
}
