package dev.weft.cli;

import dev.weft.check.Diagnosis;
import dev.weft.check.Level;
import dev.weft.cli.check.CheckPage;
import dev.weft.cli.check.CheckReport;
import dev.weft.cli.check.Checkup;
import dev.weft.cli.check.FileFindings;
import dev.weft.cli.check.Lookout;
import dev.weft.cli.options.LookoutOptions;
import dev.weft.cli.options.OverwriteGuard;
import dev.weft.cli.options.ReportOption;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.run.Timeline;
import dev.weft.topology.DuplicateGuids;
import java.io.IOException;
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
  @Mixin private LookoutOptions options;
  private final Terminal terminal;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    String name;
    Diagnosis diagnosis;
    OverwriteGuard guard = options.source().guard();
    page.prepare(guard);
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      Timeline timeline = new Timeline(progress);
      try (Lookout lookout = options.open(terminal, timeline)) {
        Checkup checkup = Checkup.from(lookout);
        name = lookout.name();
        diagnosis = checkup.diagnosis();
        if (page.isWanted()) {
          page.write(checkup.page(lookout, timeline.entries()), guard);
        }
      }
    } catch (DuplicateGuids refusal) {
      if (options.source().isHardware()) {
        throw refusal; // The fault is the plan's, and says nothing of the fabric.
      }
      name = options.source().path().toString();
      diagnosis = FileFindings.of(refusal);
      if (page.isWanted()) {
        page.write(CheckPage.withoutFabric(name, diagnosis), guard);
      }
    }
    if (json) {
      CheckReport.writeJson(name, diagnosis, terminal.out());
    } else {
      CheckReport.print(name, diagnosis, terminal);
    }
    return diagnosis.count(Level.ERROR) > 0 ? ExitStatus.FAILED : ExitStatus.GOOD;
  }
}
