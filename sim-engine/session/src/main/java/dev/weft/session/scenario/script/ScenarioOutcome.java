package dev.weft.session.scenario.script;

import dev.weft.session.scenario.StepFailure;
import dev.weft.session.scenario.Verdict;
import dev.weft.simulator.host.ipoib.PingFigures;
import dev.weft.simulator.workload.io.IoFigures;
import dev.weft.simulator.workload.job.JobFigures;
import dev.weft.simulator.workload.traffic.TrafficReport;
import java.util.List;
import java.util.Optional;

/**
 * What has come of a scenario so far.
 *
 * @param zeroNs the simulated time at which the first sweep ended
 */
public record ScenarioOutcome(
    long zeroNs,
    List<Verdict> verdicts,
    List<StepFailure> failedSteps,
    Optional<TrafficReport> traffic,
    List<JobFigures> jobs,
    List<IoFigures> io,
    List<PingFigures> pings) {
  public List<Verdict> failures() {
    return verdicts.stream().filter(verdict -> !verdict.passed()).toList();
  }
}
