package dev.weft.cli;

import dev.weft.cli.options.ManagerOptions;
import dev.weft.cli.options.ShardOption;
import dev.weft.cli.options.SiteOptions;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.FuzzSummary;
import dev.weft.session.result.FuzzResult;
import dev.weft.session.scenario.fuzz.FuzzCampaign;
import dev.weft.session.scenario.fuzz.FuzzTarget;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.study.ShareMerger;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.output.OutputFiles;
import java.io.IOException;
import java.nio.file.Path;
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
    FuzzResult result = shard.merges() ? ShareMerger.fuzz(shard.merged(), terminal::warn) : fuzz();
    terminal.showStudy(result, json, FuzzSummary::print);
    return ExitStatus.of(result.failures().isEmpty());
  }

  private FuzzResult fuzz() throws IOException {
    if (path == null) {
      throw new ParameterException(command.commandLine(), "Name a FABRIC file, or give --merge");
    }
    // A class takes this up when it is first used, and none of the simulator has been yet.
    getClass().getClassLoader().setPackageAssertionStatus("dev.weft", true);
    FabricSpec spec = site.reader(terminal).read(path);
    FuzzCampaign campaign =
        new FuzzCampaign(FuzzTarget.of(spec), first, count, shard.share(), options.threads());
    checkOutput();
    spec.scenario().ifPresent(steps -> terminal.warn("the file's own scenario is not played"));
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      return campaign.run(this::output, progress, terminal::warn);
    }
  }

  /** A file that cannot be written is better refused before the run than after it. */
  private void checkOutput() throws IOException {
    Path target = output(first);
    if (target.toString().equals("-")) {
      throw new InputException(Location.of("-o"), "standard output is for the report; name a file");
    }
    OutputFiles.checkPlace(target);
    if (output != null) {
      site.guard(terminal).refuse("-o", output);
    }
  }

  /** The default name may be that of the replay that is being fuzzed. */
  private Path output(long seed) throws IOException {
    if (output != null) {
      return output;
    }
    Path name = Path.of("fuzz-" + seed + ".yaml");
    for (int copy = 2; !site.guard(terminal).allows("-o", name); copy++) {
      name = Path.of("fuzz-" + seed + "-" + copy + ".yaml");
    }
    return name;
  }
}
