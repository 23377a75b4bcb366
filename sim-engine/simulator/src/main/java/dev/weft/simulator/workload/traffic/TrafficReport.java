package dev.weft.simulator.workload.traffic;

import java.util.List;

/**
 * All the traffic of a run.
 *
 * @param steps in the order in which they ended
 * @param links by the greatest shares that each had in any step
 * @param deadlocks each cycle of lanes that deadlocked
 */
public record TrafficReport(
    FlowFigures total,
    List<StepReport> steps,
    LinkUsage.Ranking links,
    List<CongestedLink> congestion,
    List<List<String>> deadlocks) {

  /** The first few flows of each step that failed, and why. */
  public List<String> failures() {
    return steps.stream().flatMap(step -> step.failures().stream()).toList();
  }
}
