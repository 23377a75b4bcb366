package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.verbs.WorkRequest;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * Traffic as a step or a flag asks for it.
 *
 * @param partition the partition's number; without one, the first that two ends share
 * @param mtuBytes the most that a packet carries, if the route allows that much
 * @param connects whether each flow asks the SA for its path, and connects by CM messages
 */
public record Workload(
    String name,
    TrafficPattern pattern,
    Repetition repetition,
    WorkRequest.Operation operation,
    OptionalInt serviceLevel,
    OptionalInt partition,
    int mtuBytes,
    QpAttributes.RetryPolicy retryPolicy,
    boolean connects) {
  /** The payload of all its flows, unless the time decides that. */
  public OptionalLong plannedBytes() {
    return repetition.isTimed()
        ? OptionalLong.empty()
        : OptionalLong.of(pattern.bytes() * repetition.messages());
  }
}
