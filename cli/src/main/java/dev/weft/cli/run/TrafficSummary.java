package dev.weft.cli.run;

import dev.weft.cli.output.Terminal;
import dev.weft.sim.traffic.Distribution;
import dev.weft.sim.traffic.Figures;
import dev.weft.sim.traffic.LinkUsage;
import dev.weft.sim.traffic.StepReport;
import dev.weft.sim.traffic.TrafficReport;
import dev.weft.sim.traffic.Units;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A run's traffic, for people. */
final class TrafficSummary {
  private static final int LINKS_SHOWN = 3;
  private static final int STEPS_SHOWN = 20;

  /** Anything less would read as 0.0%. */
  private static final double LEAST_SHARE_SHOWN = 0.0005;

  private TrafficSummary() {}

  static void print(TrafficReport report, Terminal terminal) throws IOException {
    if (report.steps().size() > STEPS_SHOWN) {
      print(new StepReport(report.total(), report.links(), report.failures()), terminal);
      detail(terminal, "steps", Words.number(report.steps().size()) + "; --json gives each");
    } else {
      for (StepReport step : report.steps()) {
        print(step, terminal);
      }
    }
    for (List<String> cycle : report.deadlocks().stream().limit(LINKS_SHOWN).toList()) {
      RunSummary.row(terminal, "DEADLOCK", String.join(" -> ", cycle) + " -> " + cycle.get(0));
    }
    if (report.deadlocks().size() > LINKS_SHOWN) {
      RunSummary.row(
          terminal, "", "and " + Words.number(report.deadlocks().size() - LINKS_SHOWN) + " more");
    }
  }

  /** Says so if a page's chart leaves some traffic out. */
  static void printChartLimit(TrafficReport report, Terminal terminal) throws IOException {
    if (report.spells() > report.courses().size()) {
      RunSummary.row(
          terminal,
          "Chart",
          "shows the first %d of %s of traffic"
              .formatted(report.courses().size(), Words.count(report.spells(), "spell")));
    }
  }

  private static void print(StepReport step, Terminal terminal) throws IOException {
    Figures job = step.figures();
    RunSummary.row(
        terminal,
        "Traffic",
        "%s: %s of %s completed%s%s"
            .formatted(
                job.name(),
                Words.number(job.completed()),
                Words.count(job.flows(), "flow"),
                job.failed() == 0 ? "" : ", " + Words.number(job.failed()) + " FAILED",
                job.notStarted() == 0
                    ? ""
                    : ", " + Words.number(job.notStarted()) + " never started"));
    if (job.lostBytes() > 0) {
      detail(
          terminal,
          "LOST",
          "%s of the %s sent"
              .formatted(Units.bytes(job.lostBytes()), Units.bytes(job.lostBytes() + job.bytes())));
    }
    printRates(job, terminal);
    if (job.loweredMtu().isPresent()) {
      detail(terminal, "MTU", "lowered to " + job.loweredMtu().getAsInt() + " by a link");
    }
    printLinks("Busiest", step.links().busiest(), LinkUsage.Direction::busyShare, terminal);
    printLinks("Stalled", step.links().mostStalled(), LinkUsage.Direction::stalledShare, terminal);
  }

  private static void printRates(Figures job, Terminal terminal) throws IOException {
    if (job.packets() > 0) {
      detail(
          terminal,
          "throughput",
          "%s: %s in %s, in %s"
              .formatted(
                  Units.gbps(job.gbps()),
                  Units.bytes(job.bytes()),
                  Units.time(job.durationNs()),
                  Words.count(job.packets(), "packet")));
      detail(terminal, "latency", percentiles(job.latencyNs()));
    }
    if (job.completionNs().max() > 0) {
      Distribution.Summary mbps = job.flowMbps();
      detail(terminal, "completion", percentiles(job.completionNs()));
      detail(
          terminal,
          "each flow",
          "slowest %s, median %s, fastest %s"
              .formatted(rate(mbps.min()), rate(mbps.p50()), rate(mbps.max())));
    }
    if (job.retransmissions() > 0) {
      detail(
          terminal,
          "sent again",
          Words.count(job.retransmissions(), "packet")
              + (job.longestGapNs() == 0
                  ? ""
                  : "; the longest gap was " + Units.time(job.longestGapNs())));
    }
  }

  private static void printLinks(
      String label,
      List<LinkUsage.Direction> links,
      ToDoubleFunction<LinkUsage.Direction> share,
      Terminal terminal)
      throws IOException {
    for (int i = 0; i < Math.min(LINKS_SHOWN, links.size()); i++) {
      LinkUsage.Direction link = links.get(i);
      if (share.applyAsDouble(link) < LEAST_SHARE_SHOWN) {
        return;
      }
      RunSummary.row(
          terminal,
          i == 0 ? label : "",
          String.format(
              Locale.ROOT,
              "%5.1f%%  %s -> %s",
              100 * share.applyAsDouble(link),
              link.from(),
              link.to()));
    }
  }

  static String percentiles(Distribution.Summary nanos) {
    return "median %s, 99%% %s, most %s"
        .formatted(Units.time(nanos.p50()), Units.time(nanos.p99()), Units.time(nanos.max()));
  }

  private static String rate(long mbps) {
    return Units.gbps((double) mbps / 1000);
  }

  static void detail(Terminal terminal, String label, String text) throws IOException {
    RunSummary.row(terminal, "", "%-12s%s".formatted(label, text));
  }
}
