package dev.weft.cli;

import dev.weft.api.result.TraceResult;
import dev.weft.cli.options.SessionOptions;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.TraceSummary;
import dev.weft.session.Session;
import dev.weft.session.question.TraceQuestion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = "Follow the route from one port to another, hop by hop.",
    sortOptions = false,
    customSynopsis = {
      "weft trace [OPTIONS] FABRIC FROM TO",
      "       weft trace [OPTIONS] [FABRIC] --hardware FROM TO"
    })
final class TraceCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Report as JSON.")
  private boolean json;

  @Mixin private SessionOptions options;

  @Parameters(
      index = "1..2",
      arity = "0..2",
      paramLabel = "FROM TO",
      hideParamSyntax = true,
      description = "Names, LIDs or GUIDs.")
  private List<String> ends = new ArrayList<>();

  private final Terminal terminal;

  TraceCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (options.source().isHardware() && ends.size() == 1) {
      ends.add(0, options.source().disownPath());
    }
    if (ends.size() != 2) {
      throw options.source().misuse("Name a FABRIC file or give --hardware, and then FROM and TO");
    }
    TraceQuestion question = new TraceQuestion(ends.get(0), ends.get(1));
    TraceResult result;
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Session session = options.openToLook(terminal, progress.observer())) {
      result = session.ask(question);
    }
    terminal.show(result, json, TraceSummary::print);
    return ExitStatus.of(result.isDelivered());
  }
}
