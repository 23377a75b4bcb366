package dev.weft.cli;

import dev.weft.api.result.CheckResult;
import dev.weft.cli.options.ReportOption;
import dev.weft.cli.options.SessionOptions;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.report.Page;
import dev.weft.cli.text.CheckSummary;
import dev.weft.session.Session;
import dev.weft.session.analysis.check.Severity;
import dev.weft.session.question.CheckQuestion;
import dev.weft.session.question.PageQuestion;
import dev.weft.session.result.Drawing;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.topology.DuplicateGuids;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

  @Option(names = "--all", description = "List every finding, and all its ports.")
  private boolean all;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description =
          "Exit with 1 for a finding of this level or worse: error (the default), warning or info.")
  private String failOn = "error";

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Report only what is new or worse since this output of check --json --all.")
  private @Nullable Path baselineFile;

  @Mixin private ReportOption page;
  @Mixin private SessionOptions options;
  private final Terminal terminal;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<String> failing = failingLevels();
    UnaryOperator<CheckResult> sift =
        baselineFile == null
            ? UnaryOperator.identity()
            : BaselineFile.read(baselineFile, terminal::warn)::subtractFrom;
    CheckResult result = check(sift);
    terminal.show(
        json && !all ? result.abridged() : result,
        json,
        all ? CheckSummary::printAll : CheckSummary::print);
    return ExitStatus.of(
        result.findings().stream().map(CheckResult.Finding::level).noneMatch(failing::contains));
  }

  private List<String> failingLevels() {
    List<String> levels = Stream.of(Severity.values()).map(Severity::toString).toList();
    if (!levels.contains(failOn)) {
      throw Location.of("--fail-on")
          .error(Quotes.of(failOn) + " is not a level: give error, warning or info");
    }
    return levels.subList(0, levels.indexOf(failOn) + 1);
  }

  private CheckResult check(UnaryOperator<CheckResult> sift) throws IOException {
    OverwriteGuard guard = options.source().guard(terminal);
    page.prepare(guard);
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        Session session = options.openToLook(terminal, progress.observer())) {
      return page.isWanted()
          ? draw(session.ask(new PageQuestion(Optional.empty())), sift, guard)
          : sift.apply(session.ask(new CheckQuestion()));
    } catch (DuplicateGuids refusal) {
      if (options.source().isHardware()) {
        throw refusal; // The fault is the plan's, and says nothing of the fabric.
      }
      CheckResult result = CheckQuestion.ofRefusal(options.source().path().toString(), refusal);
      return page.isWanted()
          ? draw(new PageQuestion.Contents(result, Drawing.NOTHING, Optional.empty()), sift, guard)
          : sift.apply(result);
    }
  }

  private CheckResult draw(
      PageQuestion.Contents contents, UnaryOperator<CheckResult> sift, OverwriteGuard guard)
      throws IOException {
    CheckResult result = sift.apply(contents.check());
    page.write(
        Page.ofCheck(new PageQuestion.Contents(result, contents.drawing(), contents.run())), guard);
    return result;
  }
}
