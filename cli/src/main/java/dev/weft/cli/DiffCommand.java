package dev.weft.cli;

import dev.weft.api.result.DiffResult;
import dev.weft.cli.options.FabricSource;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.DiffSummary;
import dev.weft.session.Session;
import dev.weft.session.question.DiffResults;
import dev.weft.session.question.SnapshotQuestion;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.PlanInsteadOfFabric;
import dev.weft.topology.plan.CablingPlan;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description =
        "Compare two fabrics, or a cabling plan in CSV with a fabric, without simulating.",
    sortOptions = false)
final class DiffCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private FabricSource source;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "The later fabric. --hardware takes its place.")
  private @Nullable Path other;

  @Option(names = "--json", description = "Report as JSON.")
  private boolean json;

  private final Terminal terminal;

  DiffCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    int files = command.commandLine().getParseResult().matchedPositionals().size();
    if (files != (source.isHardware() ? 1 : 2)) {
      throw source.misuse("Name two fabrics, or one and --hardware");
    }
    if (command.commandLine().getParseResult().hasMatchedOption("--tables")) {
      throw source.misuse("diff compares cabling, not --tables");
    }
    SpecReader reader = source.reader(terminal);
    DiffResult result = compare(reader);
    terminal.show(result, json, DiffSummary::print);
    return ExitStatus.of(result.differences() == 0);
  }

  private DiffResult compare(SpecReader reader) {
    FabricFile before;
    try {
      before = reader.readFile(source.path());
    } catch (PlanInsteadOfFabric found) {
      CablingPlan plan = found.planAt(source.path(), terminal::warn);
      return DiffResults.between(plan, later(reader, Map.of()), terminal::warn);
    }
    return DiffResults.between(before.topology(), later(reader, before.sections()));
  }

  /** {@code sections} have the keys that hardware may ask for. */
  private Topology later(SpecReader reader, Map<String, Tree> sections) {
    if (other != null) {
      return reader.readFile(other).topology();
    }
    HardwareSpec spec = reader.forHardware(sections, Optional.empty());
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Session session = source.openHardware(spec, progress.observer())) {
      return session.ask(new SnapshotQuestion(spec.names(), false)).topology();
    }
  }
}
