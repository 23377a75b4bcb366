package dev.weft.api.result;

import java.math.BigDecimal;
import java.util.List;

/**
 * The figures of one I/O step. Its times include the I/Os that failed.
 *
 * @param verified the reads that were compared with what had been written
 * @param corrupt those of them that differed
 * @param unverified the reads that had nothing known to be compared with
 * @param pauses in the order of their starts
 * @param unlistedPauses those after the first 10,000
 */
public record IoResult(
    String name,
    boolean completed,
    long reads,
    long writes,
    long failed,
    long verified,
    long corrupt,
    long unverified,
    long bytes,
    long durationNs,
    long iops,
    BigDecimal throughputGbps,
    Percentiles<Long> latencyNs,
    List<String> problems,
    List<Limit> limits,
    List<Pause> pauses,
    long unlistedPauses) {
  /**
   * A time in which one host had I/O outstanding to one volume, and none ended.
   *
   * @param startNs on the timeline's clock
   * @param resumed false if it ended in a failure, or has not ended
   * @param cause {@code path_lost}, {@code controller_failover}, {@code transport_retries}, {@code
   *     array_limit} or {@code no_answer}
   */
  public record Pause(
      String host,
      String volume,
      long startNs,
      long durationNs,
      boolean resumed,
      String cause,
      String text) {}

  /** A limit that has cut the load, by the setting that lifts it. */
  public record Limit(String key, long allowed, String text) {}
}
