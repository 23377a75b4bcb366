package dev.weft.cli.text;

import dev.weft.api.result.JobResult;
import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.result.RunResult;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What {@code run} has to say, for people. */
public final class RunSummary {
  private RunSummary() {}

  public static void print(RunResult run, Terminal terminal) {
    if (run.expectations() != null) {
      Table timeline = new Table(0, 2, Table.right(14));
      run.timeline()
          .forEach(
              entry ->
                  timeline.add(
                      String.format(Locale.ROOT, "%.6f s", entry.timeNs() / 1e9),
                      entry.source(),
                      entry.text()));
      timeline.print(terminal);
      terminal.println("");
    }
    printFigures(run, terminal);
  }

  /** All but the timeline. */
  public static void printFigures(RunResult run, Terminal terminal) {
    LabelledRows rows = new LabelledRows(terminal);
    terminal.println(run.name() + ": " + verdict(run));
    rows.row(
        "Nodes",
        Words.count(run.switches(), "switch", "switches")
            + ", "
            + Words.count(run.cas(), "CA")
            + (run.routers() == 0 ? "" : ", " + Words.count(run.routers(), "router"))
            + (run.unreachable().isEmpty()
                ? ""
                : "; " + Words.number(run.unreachable().size()) + " unreachable"));
    rows.row(
        "Links",
        Words.number(run.activeLinks())
            + " of "
            + Words.number(run.links())
            + " active"
            + rates(run.rates()));
    run.managers().forEach(manager -> print(manager, run, rows));
    if (run.routing().isEmpty()
        && run.managers().stream()
            .anyMatch(manager -> manager.state().equals("inactive") && manager.smps() > 0)) {
      rows.row(
          "Routing",
          adaptivity(run.adaptiveSls())
              + (run.congestionControl() ? ", with congestion control" : "")
              + ", as the last master left it");
    }
    if (run.fast() != null) {
      int packets = run.fast().longestTrain();
      rows.row(
          "Fast",
          packets == 1
              ? "every packet was simulated, since nothing here could do without"
              : "up to "
                  + Words.number(packets)
                  + " packets travelled as one, so times are estimates");
    }
    if (run.wouldChange() != null) {
      DryRunSummary.print(run.wouldChange(), terminal);
    }
    printScenario(run, rows, terminal);
  }

  private static void printScenario(RunResult run, LabelledRows rows, Terminal terminal) {
    List<JobResult> jobs = Objects.requireNonNullElse(run.jobs(), List.of());
    if (run.traffic() != null) {
      TrafficSummary.print(run.traffic(), jobs, rows);
    }
    jobs.forEach(job -> JobSummary.print(job, rows));
    if (run.io() != null) {
      run.io().forEach(load -> IoSummary.print(load, rows));
    }
    if (run.pings() != null) {
      run.pings().forEach(ping -> IoSummary.print(ping, rows));
    }
    if (run.expectations() != null) {
      print(
          run.expectations(),
          run.traffic() == null && run.io() == null && run.pings() == null,
          rows);
    }
    if (run.failedSteps() != null) {
      for (RunResult.FailedStep step : run.failedSteps()) {
        terminal.println("");
        terminal.println(step.complaint());
      }
    }
  }

  /** What went wrong goes to standard error, whichever form the report takes. */
  public static void warn(RunResult run, Terminal terminal) {
    run.routingWarnings().forEach(terminal::warn);
    Words.abridge(run.problems()).forEach(terminal::warn);
    if (!run.unreachable().isEmpty()) {
      terminal.warn(
          "no subnet manager can reach "
              + Words.count(run.unreachable().size(), "node")
              + ": "
              + Words.list(run.unreachable()));
    }
    if (run.wouldChange() != null) {
      DryRunSummary.warn(run.wouldChange(), terminal);
    } else if (!run.inactiveLinks().isEmpty() && !run.managers().isEmpty()) {
      terminal.warn(
          Words.count(run.inactiveLinks().size(), "link is", "links are")
              + " not active: "
              + Words.list(run.inactiveLinks()));
    }
  }

  private static void print(RunResult.Manager manager, RunResult run, LabelledRows rows) {
    RunResult.Sweep sweep = manager.lastSweep().orElse(null);
    if (sweep == null || (run.wouldChange() == null && !manager.state().equals("master"))) {
      rows.row(sweep == null ? "Stopped" : "Standby", manager.port());
      return;
    }
    if (run.wouldChange() != null) {
      rows.row("From", manager.port());
    } else {
      rows.row("Master", manager.port() + ", " + Words.count(manager.lids(), "LID"));
    }
    sweep
        .routing()
        .ifPresent(
            routing -> rows.row("Routing", routing + ", " + adaptivity(sweep.adaptiveSls())));
    if (run.congestionControl() && sweep.routing().isPresent()) {
      rows.row(
          "Control", "congestion control " + (run.wouldChange() == null ? "is on" : "would be on"));
    }
    rows.row(
        "Sweep",
        (run.expectations() != null ? "the last took " : "")
            + Words.count(sweep.smps(), "SMP")
            + " in "
            + Words.duration(sweep.durationNs())
            + (run.simulated() ? " of simulated time" : ""));
  }

  private static void print(
      RunResult.Expectations expectations, boolean isAllThereIs, LabelledRows rows) {
    int all = expectations.passed() + expectations.failed();
    if (all > 0) {
      String count = Words.count(all, "expectation");
      rows.row(
          "Scenario",
          expectations.failed() == 0
              ? count + " met"
              : Words.number(expectations.failed()) + " of " + count + " FAILED");
    } else if (isAllThereIs) {
      rows.row("Scenario", "nothing was expected");
    }
    for (RunResult.Unmet unmet : expectations.failures()) {
      rows.terminal().println("");
      rows.terminal().println(unmet.location() + ": expectation failed");
      new Table(2, 2)
          .add("expected", unmet.expected())
          .add("actual", unmet.actual())
          .print(rows.terminal());
    }
  }

  private static String adaptivity(List<Integer> levels) {
    if (levels.isEmpty()) {
      return "static";
    }
    return levels.size() == Integer.bitCount(SmSettings.ALL_LEVELS)
        ? "adaptive"
        : "adaptive on "
            + (levels.size() == 1 ? "SL " : "SLs ")
            + levels.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }

  private static String verdict(RunResult run) {
    if (run.managers().stream().allMatch(manager -> manager.lastSweep().isEmpty())) {
      return "no subnet manager";
    }
    if (run.wouldChange() != null) {
      return "nothing was written";
    }
    return run.status().equals("partial") ? "subnet up in part" : "subnet " + run.status();
  }

  /** Such as " (4xHDR)" or " (96 at 4xHDR, 2 at 1xSDR)". */
  private static String rates(List<RunResult.LinkRate> rates) {
    StringJoiner text = new StringJoiner(", ", " (", ")").setEmptyValue("");
    for (RunResult.LinkRate rate : rates) {
      text.add(
          (rates.size() == 1 ? "" : Words.number(rate.links()) + " at ")
              + (rate.assumed() ? "an assumed " : "")
              + rate.rate());
    }
    return text.toString();
  }
}
