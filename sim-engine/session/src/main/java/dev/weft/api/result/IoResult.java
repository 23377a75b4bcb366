package dev.weft.api.result;

import java.math.BigDecimal;
import java.util.List;

/**
 * The figures of one I/O step. Its times include the I/Os that failed.
 *
 * @param verified the reads that were compared with what had been written
 * @param corrupt those of them that differed
 * @param unverified the reads that had nothing known to be compared with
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
    List<Limit> limits) {
  /** A limit that has cut the load, by the setting that lifts it. */
  public record Limit(String key, long allowed, String text) {}
}
