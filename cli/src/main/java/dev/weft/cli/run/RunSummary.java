package dev.weft.cli.run;

import dev.weft.cli.output.Terminal;
import dev.weft.routing.Routes;
import dev.weft.sim.ipoib.PingFigures;
import dev.weft.sim.scenario.StepFailure;
import dev.weft.sim.srp.load.IoFigures;
import dev.weft.sm.Obstacle;
import dev.weft.sm.SweepResult;
import dev.weft.topology.Link;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A run's report, for people. */
public final class RunSummary {
  private RunSummary() {}

  public static void print(RunReport report, Terminal terminal) throws IOException {
    if (report.scenario().isPresent()) {
      ScenarioSummary.printTimeline(report, terminal);
    }
    printFigures(report, terminal);
  }

  static void printFigures(RunReport report, Terminal terminal) throws IOException {
    Topology topology = report.topology();
    terminal.println(report.name() + ": " + verdict(report));
    int routers = topology.count(NodeKind.ROUTER);
    row(
        terminal,
        "Nodes",
        Words.count(topology.count(NodeKind.SWITCH), "switch", "switches")
            + ", "
            + Words.count(topology.count(NodeKind.CA), "CA")
            + (routers == 0 ? "" : ", " + Words.count(routers, "router"))
            + (report.unreachable().isEmpty()
                ? ""
                : "; " + Words.number(report.unreachable().size()) + " unreachable"));
    row(
        terminal,
        "Links",
        Words.number(report.activeLinks())
            + " of "
            + Words.number(topology.links().size())
            + " active"
            + rates(report));
    for (RunReport.Manager manager : report.managers()) {
      print(report, manager, terminal);
    }
    if (report.rehearsal().isPresent()) {
      RehearsalSummary.print(report.rehearsal().get(), terminal);
      RehearsalSummary.printServing(report.rehearsal().get(), terminal);
    }
    if (report.traffic().isPresent()) {
      TrafficSummary.print(report.traffic().get(), terminal);
    }
    for (IoFigures load : report.io()) {
      IoSummary.print(load, terminal);
    }
    for (PingFigures ping : report.pings()) {
      PingSummary.print(ping, terminal);
    }
    if (report
        .scenario()
        .filter(
            ending ->
                !ending.verdicts().isEmpty()
                    || (ending.traffic().isEmpty()
                        && ending.io().isEmpty()
                        && ending.pings().isEmpty()))
        .isPresent()) {
      row(terminal, "Scenario", ScenarioSummary.tally(report.scenario().get()));
      ScenarioSummary.printFailures(report.scenario().get(), terminal);
    }
    for (StepFailure failure : report.failedSteps()) {
      terminal.println("");
      terminal.println(failure.location() + ": " + failure.complaint());
    }
  }

  /** What went wrong goes to standard error, whichever form the report takes. */
  public static void warn(RunReport report, Terminal terminal) {
    report.routes().forEach(routes -> routes.warnings().forEach(terminal::warn));
    Words.abridge(report.problems()).forEach(terminal::warn);
    if (!report.unreachable().isEmpty()) {
      terminal.warn(
          "no subnet manager can reach "
              + Words.count(report.unreachable().size(), "node")
              + ": "
              + Words.list(report.unreachable()));
    }
    if (report.rehearsal().isPresent()) {
      report
          .managers()
          .get(0)
          .sweep()
          .flatMap(SweepResult::rival)
          .ifPresent(
              rival -> terminal.warn("--apply will not write while " + rival + " is in charge"));
      for (Obstacle obstacle : report.obstacles()) {
        terminal.warn(
            (obstacle.stopsOnlyAnSa() ? "serve " : "")
                + "--apply will refuse, because "
                + obstacle);
      }
    } else if (!report.inactiveLinks().isEmpty() && !report.managers().isEmpty()) {
      terminal.warn(
          Words.count(report.inactiveLinks().size(), "link is", "links are")
              + " not active: "
              + Words.list(report.inactiveLinks()));
    }
  }

  private static void print(RunReport report, RunReport.Manager manager, Terminal terminal)
      throws IOException {
    SweepResult sweep = manager.sweep().orElse(null);
    if (sweep == null) {
      row(terminal, "Stopped", manager.port());
      return;
    }
    if (report.rehearsal().isPresent()) {
      row(terminal, "From", manager.port());
    } else if (manager.isMaster()) {
      row(terminal, "Master", manager.port() + ", " + Words.count(manager.lids(), "LID"));
    } else {
      row(terminal, "Standby", manager.port());
      return;
    }
    if (sweep.routes().isPresent()) {
      Routes routes = sweep.routes().get();
      row(terminal, "Routing", routes.engine() + " (" + routes.method() + ")");
    }
    row(
        terminal,
        "Sweep",
        (report.scenario().isPresent() ? "the last took " : "")
            + Words.count(sweep.smps(), "SMP")
            + " in "
            + Words.duration(sweep.durationNs())
            + (report.isSimulated() ? " of simulated time" : ""));
  }

  private static String verdict(RunReport report) {
    if (report.managers().stream().allMatch(manager -> manager.sweep().isEmpty())) {
      return "no subnet manager";
    }
    if (report.rehearsal().isPresent()) {
      return "nothing was written";
    }
    return switch (report.status()) {
      case UP -> "subnet up";
      case PARTIAL -> "subnet up in part";
      case DOWN -> "subnet down";
    };
  }

  /** Such as " (4xHDR)" or " (96 at 4xHDR, 2 at 1xSDR)". */
  private static String rates(RunReport report) {
    Comparator<Rate> fastestFirst =
        Comparator.comparingDouble(Rate::dataGbps).thenComparing(Rate::speed).reversed();
    Map<Link, Integer> counts =
        new TreeMap<>(
            Comparator.comparing(Link::isRateAssumed).thenComparing(Link::rate, fastestFirst));
    report.activeCables().forEach(link -> counts.merge(link, 1, Integer::sum));
    StringJoiner text = new StringJoiner(", ", " (", ")").setEmptyValue("");
    counts.forEach(
        (link, count) ->
            text.add(
                (counts.size() == 1 ? "" : Words.number(count) + " at ")
                    + (link.isRateAssumed() ? "an assumed " : "")
                    + link.rate()));
    return text.toString();
  }

  static void row(Terminal terminal, String label, String text) throws IOException {
    terminal.println("  " + label + " ".repeat(9 - label.length()) + text);
  }
}
