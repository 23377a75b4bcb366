package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import java.util.Optional;

/**
 * One flow that has ended.
 *
 * @param to empty for a host of a uniform load
 * @param bytes the payload that arrived
 * @param failure why it failed, if it did
 * @param isCause whether it was seen to cause congestion at some link, as {@code isVictim} is
 *     whether it only suffered from some link's
 */
public record FlowRecord(
    String step,
    PortRef from,
    Optional<PortRef> to,
    long bytes,
    long messages,
    long startPs,
    long endPs,
    Optional<String> failure,
    long retransmissions,
    boolean isCause,
    boolean isVictim) {
  public double gbps() {
    return endPs == startPs ? 0 : 8e3 * (double) bytes / (double) (endPs - startPs);
  }
}
