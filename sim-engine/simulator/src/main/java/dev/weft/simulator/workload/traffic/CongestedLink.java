package dev.weft.simulator.workload.traffic;

import java.util.List;
import java.util.Optional;

/**
 * A link that was full while it had credits, and whose back-pressure reached a host.
 *
 * @param durationNs about how long that lasted
 * @param causes the first few of the flows that cross it, by how long they waited
 * @param victims the same of those that waited behind it, and do not cross it
 */
public record CongestedLink(
    Direction link,
    long durationNs,
    long causeCount,
    long victimCount,
    List<Party> causes,
    List<Party> victims) {
  public record Direction(String from, String to) {}

  /**
   * One flow.
   *
   * @param step empty for what is no traffic step's, such as storage I/O
   * @param to empty for a host of a uniform load
   * @param heldAt the link nearest to the congested one at which it waited
   */
  public record Party(Optional<String> step, String from, Optional<String> to, Direction heldAt) {}
}
