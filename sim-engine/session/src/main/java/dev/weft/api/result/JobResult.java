package dev.weft.api.result;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * The figures of one job.
 *
 * @param failure why it did not complete
 * @param timeNs from its start to its end
 * @param iterationNs the mean time of an iteration, at the last size that ran
 * @param networkBytes what the ranks sent between hosts, as {@code hostBytes} is what they sent
 *     within them
 * @param slowRank the one that held the others up, if any stands out
 * @param busiestLink of those that its packets crossed
 */
public record JobResult(
    String name,
    boolean completed,
    Optional<String> failure,
    int ranks,
    int hosts,
    long timeNs,
    long iterationNs,
    long networkBytes,
    long hostBytes,
    List<Row> results,
    Optional<SlowRank> slowRank,
    Optional<TrafficResult.LinkLoad> busiestLink) {
  /**
   * One collective at one size, as a row of nccl-tests. The bandwidths are in GB/s.
   *
   * @param ranks of each group
   */
  public record Row(
      String collective,
      String algorithm,
      int ranks,
      long bytes,
      long timeNs,
      BigDecimal algbw,
      BigDecimal busbw) {}

  /**
   * A rank's time beside the median rank's.
   *
   * @param cause {@code computation}, with the times of all of that, or {@code transfers}, with the
   *     times of each MB through its adapter
   */
  public record SlowRank(int rank, String adapter, String cause, long ownNs, long medianNs) {}
}
