package dev.weft.simulator.workload.job;

import dev.weft.simulator.workload.traffic.LinkUsage;
import java.util.List;
import java.util.Optional;

/**
 * How a job has fared so far.
 *
 * @param timeNs from its start to its end, or until now
 * @param iterationNs the mean time of an iteration of its last whole round, or 0
 * @param results of the collectives that have been through all their iterations
 * @param networkBytes what the ranks have sent between hosts, as {@code hostBytes} is what they
 *     have sent within them
 * @param slowRank the one that held the others up, if any stands out
 * @param busiestLink of those that its packets crossed
 */
public record JobFigures(
    String name,
    int ranks,
    int hosts,
    boolean isCompleted,
    Optional<String> failure,
    long timeNs,
    long iterationNs,
    List<Result> results,
    long networkBytes,
    long hostBytes,
    Optional<SlowRank> slowRank,
    Optional<LinkUsage.Direction> busiestLink) {
  /**
   * One collective at one size. Its time runs from the last rank's entering it to the last one's
   * leaving, and is the mean of the iterations. The bandwidths are in GB/s.
   *
   * @param ranks of each group
   */
  public record Result(
      String collective,
      String algorithm,
      int ranks,
      long bytes,
      long timeNs,
      double algbw,
      double busbw) {}

  /**
   * A rank whose computation, or else whose adapter's transfers, took longer than the median
   * rank's. The times are of all its computation, or else of transferring 1 MB.
   */
  public record SlowRank(
      int rank, String adapter, boolean isComputing, long ownNs, long medianNs) {}
}
