package dev.weft.cli;

import dev.weft.cli.export.Format;
import dev.weft.cli.export.Relocation;
import dev.weft.cli.fuzz.FuzzReport;
import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.ShardOption;
import dev.weft.cli.options.SiteOptions;
import dev.weft.cli.output.OutputFiles;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.shard.Fingerprint;
import dev.weft.cli.shard.Shard;
import dev.weft.discovery.Progress;
import dev.weft.routing.RoutingEngine;
import dev.weft.sim.fuzz.Campaign;
import dev.weft.sim.fuzz.Shrinker;
import dev.weft.sim.fuzz.Subject;
import dev.weft.sim.fuzz.Trial;
import dev.weft.sim.script.Scenario;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.YamlWriter;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    name = "fuzz",
    description = "Throw random faults at a fabric, and check that its managers recover.",
    sortOptions = false)
final class FuzzCommand implements Callable<Integer> {

  @Parameters(
      arity = "0..1",
      paramLabel = "FABRIC",
      description = "A fabric file in YAML or a capture, or - for standard input.")
  private @Nullable Path path;

  @Spec private CommandSpec command;

  @Mixin private SiteOptions site;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "How many fault sequences to try. The default is ${DEFAULT-VALUE}.")
  private int count = 100;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The first seed. The default is ${DEFAULT-VALUE}.")
  private long first = 1;

  @Mixin private ShardOption shard;

  @Option(names = "--json", description = "Report as one line of JSON.")
  private boolean json;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where the first failure's scenario goes. The default is fuzz-SEED.yaml.")
  private @Nullable Path output;

  @Mixin private ManagerOptions options;

  private final Terminal terminal;

  FuzzCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (shard.merges()) {
      return print(FuzzReport.merge(shard.reports(FuzzReport.KEYS, terminal)), Optional.empty());
    }
    if (path == null) {
      throw new ParameterException(command.commandLine(), "Name a FABRIC file, or give --merge");
    }
    long[] seeds = seeds();
    int threads = options.threads();
    FabricFile file = site.read(path, terminal);
    Subject subject = Subject.of(file, options.routing().map(RoutingEngine::name));
    checkOutput();
    if (Scenario.isIn(file)) {
      terminal.warn("the file's own scenario is not played");
    }
    FuzzReport report;
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      List<Campaign.Failure> failures = Campaign.run(subject, seeds, threads, progress);
      report =
          new FuzzReport(
              file.name(),
              seeds.length,
              failures,
              failures.isEmpty()
                  ? Optional.empty()
                  : Optional.of(save(subject, failures.get(0), progress)));
    }
    StringWriter fabric = new StringWriter();
    YamlWriter.write(subject.file(), fabric);
    return print(report, shard.of(() -> new Fingerprint().add(fabric).add(first).add(count)));
  }

  private int print(FuzzReport report, Optional<Shard> share) throws IOException {
    if (json) {
      report.writeJson(terminal.out(), share);
    } else {
      report.print(terminal);
    }
    return report.failures().isEmpty() ? ExitStatus.GOOD : ExitStatus.FAILED;
  }

  private long[] seeds() {
    if (count < 1 || count > FuzzReport.MAX_SEEDS) {
      throw new InputException(
          Location.of("--seeds"),
          "expected a number from 1 to " + Words.number(FuzzReport.MAX_SEEDS));
    }
    if (first < 0 || first > Long.MAX_VALUE - count) {
      throw new InputException(
          Location.of("--seed"), "expected a number from 0 to " + (Long.MAX_VALUE - count));
    }
    return shard.indexes(count).mapToLong(index -> first + index).toArray();
  }

  /** A file that cannot be written is better refused before the run than after it. */
  private void checkOutput() throws IOException {
    Path target = output(first);
    if (target.toString().equals("-")) {
      throw new InputException(Location.of("-o"), "standard output is for the report; name a file");
    }
    OutputFiles.checkPlace(target);
    if (output != null) {
      site.guard().refuse("-o", output);
    }
  }

  private FuzzReport.Replay save(Subject subject, Campaign.Failure failure, Progress progress)
      throws IOException {
    Shrinker.Shrunken shrunken =
        Shrinker.shrink(Trial.of(subject, failure.seed()), failure.breach(), progress);
    Path target = output(failure.seed());
    FabricFile replay = Relocation.of(shrunken.trial().file(), Optional.of(target));
    OutputFiles.write(Map.of(target, Format.YAML.of(replay, terminal::warn)));
    return new FuzzReport.Replay(failure.seed(), shrunken, target);
  }

  /** The default name may be that of the replay that is being fuzzed. */
  private Path output(long seed) throws IOException {
    if (output != null) {
      return output;
    }
    Path name = Path.of("fuzz-" + seed + ".yaml");
    for (int copy = 2; !site.guard().allows("-o", name); copy++) {
      name = Path.of("fuzz-" + seed + "-" + copy + ".yaml");
    }
    return name;
  }
}
