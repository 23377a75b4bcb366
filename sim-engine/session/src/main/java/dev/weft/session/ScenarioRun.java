package dev.weft.session;

import dev.weft.session.events.Journal;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.StepFailure;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.console.ConsoleOperator;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.ipoib.PingFigures;
import dev.weft.simulator.workload.io.IoFigures;
import dev.weft.simulator.workload.job.JobFigures;
import dev.weft.simulator.workload.traffic.TrafficReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A session's scenario while it is being played, and what comes of it. For the engine's thread. */
public final class ScenarioRun {
  final ScenarioPlayer player;
  final ConsoleOperator operator;
  private final Testbed testbed;
  private final List<Verdict> verdicts = new ArrayList<>();
  private final List<StepFailure> failedSteps = new ArrayList<>();
  private Supplier<List<JobFigures>> jobs = List::of;
  private Supplier<List<IoFigures>> loads = List::of;
  private Supplier<List<PingFigures>> pings = List::of;

  /** Without {@code keepsHistory}, only the first expectation that fails is kept. */
  ScenarioRun(Testbed testbed, ScenarioPlan plan, Journal journal, boolean keepsHistory) {
    this.testbed = testbed;
    player =
        new ScenarioPlayer(
            testbed,
            journal,
            verdict -> {
              if (keepsHistory || (verdicts.isEmpty() && !verdict.passed())) {
                verdicts.add(verdict);
              }
            },
            keepsHistory ? failedSteps::add : failure -> {});
    operator = new ConsoleOperator(testbed, plan, player);
    if (keepsHistory) {
      testbed.traffic().keepHistory();
      testbed.outages().keep();
      jobs = testbed.jobs().register().keepAll();
      loads = testbed.io().keepAll();
      pings = testbed.ipoib().keepPings();
    }
  }

  List<FabricState.Manager> managers() {
    return testbed.managers().all().stream()
        .map(
            status ->
                new FabricState.Manager(
                    status.placed().port(), status.state(), status.lastSweep(), status.smps()))
        .toList();
  }

  public long zeroNs() {
    return player.zeroNs();
  }

  public List<Verdict> failures() {
    return verdicts.stream().filter(verdict -> !verdict.passed()).toList();
  }

  /** It looks at every link, so it takes a while on a large fabric. */
  public Optional<TrafficReport> traffic() {
    return testbed.traffic().report();
  }

  public List<JobFigures> jobs() {
    return jobs.get();
  }

  public List<IoFigures> io() {
    return loads.get();
  }

  public List<PingFigures> pings() {
    return pings.get();
  }

  ScenarioOutcome outcome() {
    return new ScenarioOutcome(
        zeroNs(),
        List.copyOf(verdicts),
        List.copyOf(failedSteps),
        traffic(),
        jobs(),
        io(),
        pings());
  }
}
