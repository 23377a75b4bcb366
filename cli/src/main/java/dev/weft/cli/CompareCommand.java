package dev.weft.cli;

import dev.weft.api.result.CompareResult;
import dev.weft.cli.options.FastOption;
import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.ShardOption;
import dev.weft.cli.options.SiteOptions;
import dev.weft.cli.options.TrafficOptions;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.report.ComparePage;
import dev.weft.cli.report.HtmlReport;
import dev.weft.cli.text.CompareCsv;
import dev.weft.cli.text.CompareSummary;
import dev.weft.session.SessionObserver;
import dev.weft.session.compare.CompareShares;
import dev.weft.session.compare.DesignStudy;
import dev.weft.session.compare.Measured;
import dev.weft.session.compare.Variation;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Run one job or traffic pattern on several designs, and put them in one table.",
    sortOptions = false)
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..*",
      paramLabel = "FABRIC",
      description = "Fabric files in YAML or captures. One may be - for standard input.")
  private List<Path> fabrics = new ArrayList<>();

  @Spec private CommandSpec command;

  @Option(
      names = "--vary",
      paramLabel = "KEY=A,B",
      description =
          "Try each value of a key of the file or of the step, such as oversubscription=1,2, placement=packed,random or cable_rate:leaf1:3=4xNDR,1xNDR. May be repeated.")
  private List<String> varied = new ArrayList<>();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "How many seeds each design is run with. The default is ${DEFAULT-VALUE}.")
  private int seeds = 1;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The first seed. The default is ${DEFAULT-VALUE}.")
  private long firstSeed = 1;

  @Mixin private TrafficOptions traffic;
  @Mixin private FastOption fast;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description =
          "When --job or --traffic starts. The default is with the scenario's first job, traffic or I/O, or else once its faults have settled.")
  private @Nullable String at;

  @Option(
      names = "--step",
      paramLabel = "NAME",
      description = "Which of a scenario's jobs and traffic steps to measure, if it has several.")
  private @Nullable String stepName;

  @Option(names = "--json", description = "Report as one line of JSON.")
  private boolean json;

  @Option(
      names = "--csv",
      arity = "0..1",
      fallbackValue = "-",
      paramLabel = "FILE",
      description = "Also write the table to FILE as CSV. Without FILE, print only that.")
  private @Nullable Path csv;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write one HTML page with charts, which works offline.")
  private @Nullable Path report;

  @Mixin private ShardOption shard;
  @Mixin private SiteOptions site;
  @Mixin private ManagerOptions options;

  private final Terminal terminal;

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    CompareResult result = shard.merges() ? merge() : compare();
    Map<Path, OutputFiles.Content> files = new LinkedHashMap<>();
    if (printsCsv()) {
      CompareCsv.write(result, terminal.out());
    } else {
      terminal.showStudy(result, json, CompareSummary::print);
      if (csv != null) {
        files.put(csv, out -> CompareCsv.write(result, out));
      }
    }
    if (report != null) {
      files.put(report, out -> HtmlReport.write(ComparePage.of(result), out));
    }
    // A full disk must not cost the table too.
    terminal.out().flush();
    OutputFiles.write(files);
    return ExitStatus.of(!result.hasFailed());
  }

  private CompareResult merge() throws IOException {
    checkOutputs(site.guard(terminal));
    for (Path share : shard.merged()) {
      checkOutputs(new OverwriteGuard(Map.of("--merge", share), new InputFiles()));
    }
    return CompareShares.merge(shard.merged(), terminal::warn);
  }

  private CompareResult compare() throws IOException {
    if (fabrics.isEmpty()) {
      throw misuse("Name a FABRIC file, or give --merge");
    }
    if (shard.share().isPresent() && (csv != null || report != null)) {
      throw misuse("A shard has only part of the table; give --csv and --report to --merge");
    }
    int threads = options.threads();
    // Each variant reads the file anew, and would repeat its warnings.
    Set<String> heard = new HashSet<>();
    SpecReader reader =
        site.reader(
            warning -> {
              if (heard.add(warning)) {
                terminal.warn(warning);
              }
            });
    DesignStudy study =
        new DesignStudy(
            reader,
            fabrics,
            measured(),
            varied.stream().map(Variation::parse).toList(),
            firstSeed,
            seeds,
            fast.isOn());
    checkOutputs(site.guard(terminal));
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      SessionObserver observer = progress.observer(!fast.isOn());
      return study.run(shard.share(), threads, observer.progress(), observer.warn());
    }
  }

  private Measured measured() {
    Optional<Tree> step = traffic.step();
    if (step.isPresent()) {
      if (stepName != null) {
        throw misuse("--step names a step of the file, so it does not go with --job or --traffic");
      }
      return new Measured.Added(
          step.get(),
          Optional.ofNullable(at).map(time -> new Located<>(time, Location.of("--at"))));
    }
    if (at != null) {
      throw Location.of("--at").error("this needs --job or --traffic");
    }

    return new Measured.OfFile(Optional.ofNullable(stepName));
  }

  /** A file that cannot be written is better refused before the runs than after them. */
  private void checkOutputs(OverwriteGuard guard) throws IOException {
    if (printsCsv() && json) {
      throw misuse("--json and --csv cannot both go to standard output; give --csv a FILE");
    }
    if (csv != null && !printsCsv()) {
      OutputFiles.checkPlace(csv);
      guard.refuse("--csv", csv);
      // In "--csv a.yaml b.yaml", the first fabric has become the output.
      if (Files.isRegularFile(csv)
          && Files.size(csv) > 0
          && !csv.toString().matches("(?is).*\\.csv")) {
        throw Location.of("--csv")
            .error(
                "%s is no .csv file, and would be overwritten; put --csv after the fabrics", csv);
      }
    }
    if (report != null) {
      OutputFiles.checkPlace(report);
      guard.refuse("--report", report);
    }
  }

  private boolean printsCsv() {
    return csv != null && csv.toString().equals("-");
  }

  private ParameterException misuse(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
