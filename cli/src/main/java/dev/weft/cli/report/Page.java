package dev.weft.cli.report;

import static java.util.Objects.requireNonNull;

import dev.weft.api.result.CheckResult;
import dev.weft.api.result.IoResult;
import dev.weft.api.result.JobResult;
import dev.weft.api.result.TrafficResult;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.text.CheckSummary;
import dev.weft.cli.text.CongestionSummary;
import dev.weft.cli.text.JobSummary;
import dev.weft.cli.text.RunSummary;
import dev.weft.session.question.PageQuestion;
import dev.weft.session.result.Drawing;
import dev.weft.session.result.RunResult;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The data of an HTML report, as its script reads them.
 *
 * @param summary what the command prints for people
 * @param unchecked what the check could not read
 */
public record Page(
    String title,
    String summary,
    Drawing drawing,
    List<Remark> remarks,
    List<String> unchecked,
    PageTimeline timeline,
    List<IoResult.Pause> pauses) {
  private static final int MOST_PAUSES = 1_000;
  private static final int MOST_OF_A_KIND = 100;

  /** Something that is wrong, at the ports that it names. The level is error, warning or info. */
  public record Remark(
      String level, String id, String text, String cause, String remedy, List<String> ports) {}

  public static Page ofCheck(PageQuestion.Contents contents) {
    return of(Terminal.printed(contents.check(), CheckSummary::print), contents);
  }

  public static Page ofRun(PageQuestion.Contents contents) {
    return of(Terminal.printed(contents.run().orElseThrow(), RunSummary::printFigures), contents);
  }

  private static Page of(String summary, PageQuestion.Contents contents) {
    List<Remark> remarks = new ArrayList<>();
    contents.run().ifPresent(run -> addRemarks(run, remarks));
    contents.check().groups().forEach(group -> addRemarks(group, remarks));

    return new Page(
        contents.check().name(),
        summary,
        contents.drawing(),
        remarks,
        contents.check().unchecked(),
        PageTimeline.of(contents.run().map(RunResult::timeline).orElse(List.of())),
        contents.run().map(RunResult::io).orElse(List.of()).stream()
            .flatMap(load -> load.pauses().stream())
            .limit(MOST_PAUSES)
            .toList());
  }

  private static void addRemarks(RunResult run, List<Remark> remarks) {
    for (RunResult.Unmet unmet : run.unmet()) {
      remarks.add(
          new Remark(
              "error",
              "expectation",
              unmet.location() + ": expected " + unmet.expected(),
              "But " + unmet.actual() + ".",
              "",
              List.of()));
    }
    if (run.failedSteps() != null) {
      run.failedSteps()
          .forEach(
              step ->
                  remarks.add(new Remark("error", "step", step.complaint(), "", "", List.of())));
    }
    for (JobResult job : Objects.requireNonNullElse(run.jobs(), List.<JobResult>of())) {
      job.slowRank()
          .ifPresent(
              slow ->
                  remarks.add(
                      new Remark(
                          "info",
                          "slow_rank",
                          "job "
                              + job.name()
                              + " waited for a slow rank: "
                              + JobSummary.words(slow),
                          "",
                          "",
                          List.of(slow.adapter()))));
    }
    if (run.traffic() != null) {
      CongestionSummary.notable(run.traffic(), Objects.requireNonNullElse(run.jobs(), List.of()))
          .forEach(link -> remarks.add(remark(link)));
      for (TrafficResult.Deadlock deadlock : requireNonNull(run.traffic().deadlocks())) {
        remarks.add(
            new Remark(
                "error",
                "deadlock",
                "traffic deadlocked on a cycle of " + deadlock.cycle().size() + " ports",
                "Each waited for the buffer whose packets waited for the next.",
                "Use routes without a credit loop, such as those of auto.",
                deadlock.cycle().stream()
                    .map(lane -> lane.substring(0, lane.lastIndexOf(' ')))
                    .toList()));
      }
    }
  }

  /** Those of a kind beyond the first hundred are one remark, which still marks all their ports. */
  private static void addRemarks(List<CheckResult.Finding> group, List<Remark> remarks) {
    group.stream()
        .limit(MOST_OF_A_KIND)
        .forEach(finding -> remarks.add(remark(List.of(finding), finding.cause())));
    if (group.size() > MOST_OF_A_KIND) {
      remarks.add(
          remark(
              group.subList(MOST_OF_A_KIND, group.size()),
              "and " + Words.number(group.size() - MOST_OF_A_KIND) + " more of this kind"));
    }
  }

  private static Remark remark(TrafficResult.Congestion link) {
    return new Remark(
        "info",
        "congestion",
        CongestionSummary.heading(link),
        sentence("Caused by", link.causes(), link.causeCount())
            + (link.victimCount() == 0
                ? ""
                : " " + sentence("Victims", link.victims(), link.victimCount())),
        "",
        List.of(link.from()));
  }

  private static String sentence(String label, List<TrafficResult.Party> flows, long count) {
    return label
        + ": "
        + String.join("; ", CongestionSummary.lines(flows, count, flows.size()))
        + ".";
  }

  private static Remark remark(List<CheckResult.Finding> alike, String text) {
    CheckResult.Finding first = alike.get(0);
    return new Remark(
        first.level(),
        first.id(),
        text,
        "",
        first.remedy(),
        alike.stream().flatMap(finding -> finding.ports().stream()).toList());
  }
}
