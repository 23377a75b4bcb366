package dev.weft.api;

import dev.weft.api.result.CompareResult;
import dev.weft.api.result.DiffResult;
import dev.weft.management.event.Progress;
import dev.weft.session.analysis.export.Export;
import dev.weft.session.analysis.export.ExportFormat;
import dev.weft.session.compare.DesignStudy;
import dev.weft.session.compare.Measured;
import dev.weft.session.compare.Variation;
import dev.weft.session.question.DiffResults;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.Node;
import dev.weft.topology.input.InputException;
import dev.weft.topology.output.OutputFiles;
import dev.weft.topology.yaml.YamlParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** A description of a fabric. It never changes, and can be started any number of times. */
public final class Fabric {
  private final FabricSpec spec;
  private final List<String> warnings;

  private Fabric(Function<SpecReader, FabricSpec> read) {
    List<String> heard = new ArrayList<>();
    spec = FabricException.translating(() -> read.apply(new SpecReader(heard::add)));
    warnings = List.copyOf(heard);
  }

  /** Reads a fabric file or a capture, as the commands do. */
  public static Fabric load(Path path) {
    return new Fabric(reader -> reader.read(path));
  }

  /** Reads the text of a fabric file or a capture. Paths in it start at the working directory. */
  public static Fabric parse(String text) {
    return new Fabric(reader -> reader.parse(text, "text"));
  }

  /**
   * Runs a step on each design and seed, as {@code compare} does.
   *
   * @param step a job or traffic as a scenario writes it, such as {@code job: allreduce}. If it is
   *     empty, each file's own is measured.
   * @param variations each as {@code --vary} takes it, such as {@code oversubscription=1,2}
   */
  public static CompareResult compare(
      List<Path> files, String step, int seeds, String... variations) {
    return compare(false, files, step, seeds, variations);
  }

  /** The same, as {@code compare --fast} does. */
  public static CompareResult compareFast(
      List<Path> files, String step, int seeds, String... variations) {
    return compare(true, files, step, seeds, variations);
  }

  private static CompareResult compare(
      boolean isFast, List<Path> files, String step, int seeds, String... variations) {
    return FabricException.translating(
        () -> {
          Measured measured =
              step.isBlank()
                  ? new Measured.OfFile(Optional.empty())
                  : new Measured.Added(YamlParser.parse(step, "step"), Optional.empty());
          DesignStudy study =
              new DesignStudy(
                  new SpecReader(warning -> {}),
                  files,
                  measured,
                  Stream.of(variations).map(Variation::parse).toList(),
                  1,
                  seeds,
                  isFast);
          return Uncheck.get(
              () ->
                  study.run(
                      Optional.empty(),
                      Runtime.getRuntime().availableProcessors(),
                      Progress.NONE,
                      warning -> {}));
        });
  }

  public static FabricBuilder builder() {
    return new FabricBuilder();
  }

  /** What was odd about the input, but no obstacle. */
  public List<String> warnings() {
    return warnings;
  }

  public List<String> switches() {
    return names(Node::isSwitch, Node::name);
  }

  public List<String> hosts() {
    return names(Node::isHostAdapter, Node::host);
  }

  /** How a later fabric's nodes, cables and rates differ from this one's, as {@code diff} says. */
  public DiffResult diff(Fabric later) {
    return DiffResults.between(spec.topology(), later.spec.topology());
  }

  /**
   * Writes it to a file in one of the formats of {@code export}, such as {@code yaml} or {@code
   * dot}. A file that it was read from is never replaced.
   *
   * @return what the format could not say truly
   */
  public List<String> export(String format, Path file) throws IOException {
    List<String> heard = new ArrayList<>();
    try {
      new OverwriteGuard(Map.of(), spec.inputs()).refuse("export", file);
      Export export = new Export(ExportFormat.named(format), false, Optional.empty());
      OutputFiles.write(Map.of(file, export.of(spec, Optional.of(file), heard::add)));
    } catch (InputException e) {
      throw new FabricException(e);
    }
    return heard;
  }

  /** Starts it with the seed 1. */
  public RunningFabric start() {
    return start(1);
  }

  /**
   * Powers it on, and returns when its subnet managers have swept it once. One seed gives one
   * result.
   */
  public RunningFabric start(long seed) {
    return FabricException.translating(() -> new RunningFabric(spec, seed, false));
  }

  /**
   * The same in the mode of {@code run --fast}, in which the times of traffic and jobs are
   * estimates.
   */
  public RunningFabric startFast(long seed) {
    return FabricException.translating(() -> new RunningFabric(spec, seed, true));
  }

  private List<String> names(Predicate<Node> isWanted, Function<Node, String> name) {
    return spec.topology().nodes().stream().filter(isWanted).map(name).distinct().toList();
  }
}
