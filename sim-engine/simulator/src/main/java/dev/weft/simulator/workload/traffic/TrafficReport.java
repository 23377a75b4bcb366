package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import java.util.List;
import java.util.Map;

/**
 * All the traffic of a run.
 *
 * @param steps in the order in which they ended
 * @param links by the greatest shares that each had in any step, as is {@code usage}
 * @param deadlocks each cycle of lanes that deadlocked
 * @param spells how often traffic started while none ran
 * @param throughput for each of the first few spells, how much had been delivered when
 */
public record TrafficReport(
    FlowFigures total,
    List<StepReport> steps,
    LinkUsage.Ranking links,
    Map<PortRef, LinkUsage.Shares> usage,
    List<CongestedLink> congestion,
    List<List<String>> deadlocks,
    long spells,
    List<List<ThroughputSeries.Point>> throughput) {

  /** The first few flows of each step that failed, and why. */
  public List<String> failures() {
    return steps.stream().flatMap(step -> step.failures().stream()).toList();
  }
}
