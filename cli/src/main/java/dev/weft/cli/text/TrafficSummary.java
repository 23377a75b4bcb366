package dev.weft.cli.text;

import static java.util.Objects.requireNonNull;

import dev.weft.api.result.JobResult;
import dev.weft.api.result.Percentiles;
import dev.weft.api.result.TrafficResult;
import dev.weft.cli.output.Table;
import dev.weft.session.question.WorkloadResults;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A run's traffic, for people. */
final class TrafficSummary {
  private static final int LINKS_SHOWN = 3;
  private static final int STEPS_SHOWN = 20;

  /** Anything less would read as 0.0%. */
  private static final double LEAST_SHARE_SHOWN = 0.0005;

  private TrafficSummary() {}

  /** A job's own flows are left out, since its table says more. */
  static void print(TrafficResult all, List<JobResult> jobs, LabelledRows rows) {
    Set<String> ofJobs =
        jobs.stream().map(WorkloadResults::trafficName).collect(Collectors.toSet());
    List<TrafficResult> steps =
        requireNonNull(all.steps()).stream().filter(step -> !ofJobs.contains(step.name())).toList();
    if (steps.size() > STEPS_SHOWN) {
      printStep(all, rows);
      rows.detail("steps", Words.number(steps.size()) + "; --json gives each");
    } else {
      steps.forEach(step -> printStep(step, rows));
    }
    CongestionSummary.print(CongestionSummary.notable(all, jobs), rows);
    List<TrafficResult.Deadlock> deadlocks = requireNonNull(all.deadlocks());
    deadlocks.stream()
        .limit(LINKS_SHOWN)
        .map(TrafficResult.Deadlock::cycle)
        .forEach(cycle -> rows.row("DEADLOCK", String.join(" -> ", cycle) + " -> " + cycle.get(0)));
    if (deadlocks.size() > LINKS_SHOWN) {
      rows.row("", "and " + Words.number(deadlocks.size() - LINKS_SHOWN) + " more");
    }
  }

  private static void printStep(TrafficResult step, LabelledRows rows) {
    rows.row(
        "Traffic",
        "%s: %s of %s completed%s%s"
            .formatted(
                step.name(),
                Words.number(step.flowsCompleted()),
                Words.count(step.flows(), "flow"),
                LabelledRows.ifAny(step.flowsFailed(), "FAILED"),
                LabelledRows.ifAny(step.flowsNotStarted(), "never started")));
    if (step.bytesLost() > 0) {
      rows.detail(
          "LOST",
          "%s of the %s sent"
              .formatted(
                  Units.bytes(step.bytesLost()),
                  Units.bytes(step.bytesLost() + step.bytesDelivered())));
    }
    if (step.packetsDelivered() > 0) {
      rows.detail(
          "throughput",
          LabelledRows.throughput(step.bytesDelivered(), step.durationNs())
              + ", in "
              + Words.count(step.packetsDelivered(), "packet"));
      rows.times("latency", step.latencyNs());
    }
    printMessages(step, rows);
    if (step.completionNs().max() > 0) {
      Percentiles<BigDecimal> gbps = step.flowGbps();
      rows.times("completion", step.completionNs());
      rows.detail(
          "each flow",
          "slowest %s, median %s, fastest %s"
              .formatted(rate(gbps.min()), rate(gbps.p50()), rate(gbps.max())));
    }
    if (step.retransmissions() > 0) {
      rows.detail(
          "sent again",
          Words.count(step.retransmissions(), "packet")
              + (step.longestGapNs() == 0
                  ? ""
                  : "; the longest gap was " + Units.time(step.longestGapNs())));
    }
    if (step.mtuLoweredTo() != null) {
      rows.detail("MTU", "lowered to " + step.mtuLoweredTo() + " by a link");
    }
    printLinks("Busiest", step.busiestLinks(), TrafficResult.LinkLoad::busy, rows);
    printLinks("Stalled", step.stalledLinks(), TrafficResult.LinkLoad::stalled, rows);
  }

  private static void printMessages(TrafficResult step, LabelledRows rows) {
    if (step.messages() > step.flows()) {
      rows.detail(
          "messages",
          "%s, or %s a second"
              .formatted(Words.number(step.messages()), Words.number(step.messagesPerSecond())));
    }
    if (step.pingPongNs() != null) {
      rows.times("ping-pong", step.pingPongNs());
    }
  }

  private static void printLinks(
      String label,
      List<TrafficResult.LinkLoad> links,
      Function<TrafficResult.LinkLoad, BigDecimal> share,
      LabelledRows rows) {
    Table table = new Table(0, 2, Table.right(6));
    links.stream()
        .limit(LINKS_SHOWN)
        .filter(link -> share.apply(link).doubleValue() >= LEAST_SHARE_SHOWN)
        .forEach(
            link ->
                table.add(
                    String.format(Locale.ROOT, "%.1f%%", share.apply(link).movePointRight(2)),
                    link.from() + " -> " + link.to()));
    List<String> lines = table.lines();
    for (int i = 0; i < lines.size(); i++) {
      rows.row(i == 0 ? label : "", lines.get(i));
    }
  }

  private static String rate(BigDecimal gbps) {
    return Units.gbps(gbps.doubleValue());
  }
}
