package dev.weft.cli.run;

import dev.weft.cli.report.Page;
import dev.weft.sim.scenario.StepFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A run's report, as a page. */
public final class RunPage {
  private RunPage() {}

  /** {@code findings} are those of a check of the fabric as the run left it. */
  public static Page of(RunReport report, List<Page.Remark> findings) throws IOException {
    String summary =
        Page.printed(
            terminal -> {
              RunSummary.printFigures(report, terminal);
              if (report.traffic().isPresent()) {
                TrafficSummary.printChartLimit(report.traffic().get(), terminal);
              }
            });
    List<Page.Remark> remarks = new ArrayList<>();
    report.scenario().stream()
        .flatMap(ending -> ending.failures().stream())
        .forEach(
            failure ->
                remarks.add(
                    new Page.Remark(
                        "error",
                        "expectation",
                        failure.location() + ": expected " + failure.expected(),
                        "But " + failure.actual() + ".",
                        "",
                        List.of())));
    for (StepFailure failure : report.failedSteps()) {
      remarks.add(
          new Page.Remark(
              "error", "step", failure.location() + ": " + failure.complaint(), "", "", List.of()));
    }
    report.traffic().stream()
        .flatMap(traffic -> traffic.deadlocks().stream())
        .forEach(
            cycle ->
                remarks.add(
                    new Page.Remark(
                        "error",
                        "deadlock",
                        "traffic deadlocked on a cycle of " + cycle.size() + " ports",
                        "Each waited for the buffer whose packets waited for the next.",
                        "Use routes without a credit loop, such as those of auto.",
                        cycle.stream()
                            .map(lane -> lane.substring(0, lane.lastIndexOf(' ')))
                            .toList())));
    remarks.addAll(findings);
    List<Page.Line> timeline =
        report.timeline().stream()
            .map(entry -> new Page.Line(entry.timeNs(), entry.source(), entry.text()))
            .toList();
    return new Page(
        report.name(),
        summary,
        report.topology(),
        Set.copyOf(report.inactiveLinks()),
        remarks,
        timeline,
        report.zeroNs(),
        report.traffic());
  }
}
