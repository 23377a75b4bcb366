package dev.weft.cli.text;

import dev.weft.api.result.JobResult;
import dev.weft.cli.output.Table;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.util.Locale;

/** A run's jobs, for people. The table reads like that of nccl-tests. */
public final class JobSummary {
  private JobSummary() {}

  static void print(JobResult job, LabelledRows rows) {
    rows.row(
        "Job",
        "%s: %s on %s, %s %s"
            .formatted(
                job.name(),
                Words.count(job.ranks(), "rank"),
                Words.count(job.hosts(), "host"),
                job.completed()
                    ? "completed in"
                    : job.failure().isPresent() ? "FAILED after" : "still running after",
                Units.time(job.timeNs())));
    job.failure().ifPresent(cause -> rows.detail("cause", cause));
    if (!job.results().isEmpty()) {
      tableOf(job).print(rows.terminal());
    }
    if (job.iterationNs() > 0
        && job.results().stream()
            .noneMatch(row -> Math.abs(row.timeNs() - job.iterationNs()) <= 1)) {
      rows.detail("iteration", Units.time(job.iterationNs()));
    }
    if (job.completed() || job.slowRank().isPresent()) {
      rows.detail("slow rank", job.slowRank().map(JobSummary::words).orElse("none stands out"));
    }
    job.busiestLink()
        .ifPresent(
            link ->
                rows.detail(
                    "busiest",
                    String.format(
                        Locale.ROOT,
                        "%s -> %s, for %.1f%% of the time",
                        link.from(),
                        link.to(),
                        100 * link.busy().doubleValue())));
  }

  private static Table tableOf(JobResult job) {
    Table table =
        new Table(
                11,
                2,
                Table.right(0),
                Table.left(0),
                Table.right(0),
                Table.left(0),
                Table.right(0),
                Table.right(0),
                Table.right(0))
            .add(
                "size (B)",
                "collective",
                "ranks",
                "algorithm",
                "time (us)",
                "algbw (GB/s)",
                "busbw (GB/s)");
    job.results()
        .forEach(
            row ->
                table.add(
                    row.bytes(),
                    row.collective(),
                    row.ranks(),
                    row.algorithm(),
                    decimal(row.timeNs() / 1e3),
                    decimal(row.algbw().doubleValue()),
                    decimal(row.busbw().doubleValue())));
    return table;
  }

  /** What follows the words "slow rank". */
  public static String words(JobResult.SlowRank slow) {
    return (slow.cause().equals("computation")
            ? "%d on %s computed for %s, and the median rank for %s"
            : "%d on %s took %s for each MB, and the median adapter %s")
        .formatted(
            slow.rank(), slow.adapter(), Units.time(slow.ownNs()), Units.time(slow.medianNs()));
  }

  private static String decimal(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
