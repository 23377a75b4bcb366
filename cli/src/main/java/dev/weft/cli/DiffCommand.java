package dev.weft.cli;

import dev.weft.api.result.DiffResult;
import dev.weft.cli.options.FabricSource;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.DiffSummary;
import dev.weft.session.Session;
import dev.weft.session.question.DiffQuestion;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import java.io.IOException;
import java.nio.file.Path;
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
    description = "Compare the nodes, cables and rates of two fabrics, without simulating them.",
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
    FabricFile before = reader.readFile(source.path());
    DiffResult result =
        other != null
            ? DiffQuestion.between(before.topology(), reader.readFile(other).topology())
            : withHardware(
                reader.forHardware(before.sections(), Optional.empty()), before.topology());
    terminal.show(result, json, DiffSummary::print);
    return ExitStatus.of(result.differences() == 0);
  }

  private DiffResult withHardware(HardwareSpec spec, Topology before) {
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Session session = source.openHardware(spec, progress.observer())) {
      return session.ask(new DiffQuestion(before, spec.names()));
    }
  }
}
