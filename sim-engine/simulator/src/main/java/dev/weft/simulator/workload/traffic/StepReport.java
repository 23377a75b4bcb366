package dev.weft.simulator.workload.traffic;

import java.util.List;

/**
 * The traffic of one step.
 *
 * @param links of those that its packets crossed
 * @param failures the first few flows that failed, and why
 */
public record StepReport(FlowFigures figures, LinkUsage.Ranking links, List<String> failures) {}
