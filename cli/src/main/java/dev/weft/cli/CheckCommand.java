package dev.weft.cli;

import dev.weft.api.result.CheckResult;
import dev.weft.cli.options.ReportOption;
import dev.weft.cli.options.SessionOptions;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.report.Page;
import dev.weft.cli.text.CheckSummary;
import dev.weft.session.Session;
import dev.weft.session.question.CheckQuestion;
import dev.weft.session.question.PageQuestion;
import dev.weft.session.result.Drawing;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.topology.DuplicateGuids;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Say what is wrong with a fabric, with each cause and remedy.",
    sortOptions = false)
final class CheckCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Report as JSON.")
  private boolean json;

  @Mixin private ReportOption page;
  @Mixin private SessionOptions options;
  private final Terminal terminal;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    CheckResult result = check();
    terminal.show(json ? result.abridged() : result, json, CheckSummary::print);
    return ExitStatus.of(result.errors() == 0);
  }

  private CheckResult check() throws IOException {
    OverwriteGuard guard = options.source().guard(terminal);
    page.prepare(guard);
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Session session = options.openToLook(terminal, progress.observer())) {
      return page.isWanted()
          ? draw(session.ask(new PageQuestion(Optional.empty())), guard)
          : session.ask(new CheckQuestion());
    } catch (DuplicateGuids refusal) {
      if (options.source().isHardware()) {
        throw refusal; // The fault is the plan's, and says nothing of the fabric.
      }
      CheckResult result = CheckQuestion.ofRefusal(options.source().path().toString(), refusal);
      return page.isWanted()
          ? draw(new PageQuestion.Contents(result, Drawing.NOTHING, Optional.empty()), guard)
          : result;
    }
  }

  private CheckResult draw(PageQuestion.Contents contents, OverwriteGuard guard)
      throws IOException {
    page.write(Page.ofCheck(contents), guard);
    return contents.check();
  }
}
