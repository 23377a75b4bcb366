package dev.weft.api.result;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one traffic step, or of all of them together under the name {@code all}.
 *
 * @param mtuLoweredTo null unless a link cut the packets' payload
 * @param pingPongNs null unless a ping-pong has had an answer
 * @param deadlock null for one step, as are {@code deadlocks}, {@code congestion} and {@code steps}
 */
public record TrafficResult(
    String name,
    long flows,
    long flowsCompleted,
    long flowsFailed,
    long flowsNotStarted,
    long packetsDelivered,
    long bytesDelivered,
    long bytesLost,
    long durationNs,
    BigDecimal throughputGbps,
    long messages,
    long messagesPerSecond,
    long retransmissions,
    long longestGapNs,
    @Nullable Integer mtuLoweredTo,
    Percentiles<Long> latencyNs,
    Percentiles<Long> completionNs,
    Percentiles<BigDecimal> flowGbps,
    @Nullable Percentiles<Long> pingPongNs,
    @Nullable Boolean deadlock,
    @Nullable List<Deadlock> deadlocks,
    List<String> failures,
    List<LinkLoad> busiestLinks,
    List<LinkLoad> stalledLinks,
    @Nullable List<Congestion> congestion,
    @Nullable List<TrafficResult> steps) {
  /** Lanes, each of which waits for the next. */
  public record Deadlock(List<String> cycle) {}

  /** One direction of a link, and the shares of a step's time for which it sent and waited. */
  public record LinkLoad(String from, String to, BigDecimal busy, BigDecimal stalled) {}

  /**
   * One direction of a link that was full while it had credits, and held hosts up.
   *
   * @param causes up to ten of the flows that cross it
   * @param victims up to ten of those that waited behind it, and do not cross it
   */
  public record Congestion(
      String from,
      String to,
      long durationNs,
      long causeCount,
      long victimCount,
      List<Party> causes,
      List<Party> victims) {}

  /**
   * A flow that had a part in congestion.
   *
   * @param step null for storage I/O and IPoIB
   * @param to null for a host of a uniform load
   * @param heldAt where a victim waited, nearest to the congested link; null for a cause
   */
  public record Party(
      @Nullable String step, String from, @Nullable String to, @Nullable Direction heldAt) {}

  /** One direction of a link. */
  public record Direction(String from, String to) {}
}
