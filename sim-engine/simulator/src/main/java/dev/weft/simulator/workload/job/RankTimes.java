package dev.weft.simulator.workload.job;

import dev.weft.simulator.kernel.Picos;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Where each rank's time has gone, which shows whether one holds the others up. */
final class RankTimes {
  /** A rank stands out if its extra computation is this share of the job's time. */
  private static final double NOTABLE_SHARE = 0.02;

  /** Or if its adapter's transfers take this many times as long as the median adapter's. */
  private static final double NOTABLE_FACTOR = 1.5;

  private static final double MEGABYTE = 1e6;

  private final Seats seats;
  private final long[] computedPs;
  private final long[] transferPs;
  private final long[] transferBytes;
  private final long[] transfers;

  /**
   * By rank: its adapter's transfers under way, since when there have been any, and for how long
   * before that.
   */
  private final int[] underWay;

  private final long[] busySincePs;
  private final long[] busyPs;
  private final IntToDoubleFunction ratedPsPerByte;

  RankTimes(Seats seats, IntToDoubleFunction ratedPsPerByte) {
    this.seats = seats;
    this.ratedPsPerByte = ratedPsPerByte;
    underWay = new int[seats.ranks()];
    busySincePs = new long[seats.ranks()];
    busyPs = new long[seats.ranks()];
    computedPs = new long[seats.ranks()];
    transferPs = new long[seats.ranks()];
    transferBytes = new long[seats.ranks()];
    transfers = new long[seats.ranks()];
  }

  void noteComputation(int rank, long durationPs) {
    computedPs[rank] += durationPs;
  }

  void noteStart(int rank, long nowPs) {
    if (underWay[rank]++ == 0) {
      busySincePs[rank] = nowPs;
    }
  }

  /** A transfer counts for both ends, so a slow adapter stands out more than its peers. */
  void noteEnd(int rank, long bytes, long startPs, long nowPs) {
    transferPs[rank] += nowPs - startPs;
    transferBytes[rank] += bytes;
    transfers[rank]++;
    underWay[rank]--;
    busyPs[rank] += nowPs - busySincePs[rank];
    busySincePs[rank] = nowPs;
  }

  /** Until the job has completed, a rank that has computed more may only be ahead of the others. */
  Optional<JobFigures.SlowRank> slowRank(long jobNs, boolean isCompleted) {
    return slowest(rank -> isCompleted, rank -> (double) computedPs[rank], true)
        .filter(slow -> slow.ownNs() - slow.medianNs() > NOTABLE_SHARE * (double) jobNs)
        .or(
            () ->
                slowest(
                        rank -> transferBytes[rank] > 0,
                        rank -> MEGABYTE * (double) transferPs[rank] / (double) transferBytes[rank],
                        false)
                    .filter(
                        slow ->
                            (double) slow.ownNs() > NOTABLE_FACTOR * (double) slow.medianNs()
                                && hasLongTransfers(slow.rank())
                                && !isAtFullRate(slow.rank())));
  }

  /**
   * Smaller transfers take longer for each byte on any adapter, since they have the same latency.
   */
  private boolean hasLongTransfers(int rank) {
    IntToDoubleFunction meanPs = each -> (double) transferPs[each] / (double) transfers[each];
    double[] means =
        IntStream.range(0, seats.ranks())
            .filter(each -> transfers[each] > 0)
            .mapToDouble(meanPs)
            .sorted()
            .toArray();
    return meanPs.applyAsDouble(rank) > NOTABLE_FACTOR * means[(means.length - 1) / 2];
  }

  /**
   * Transfers that share a sound link each take longer, as they do at an inner node of a tree. Its
   * two directions then carry more than one could.
   */
  private boolean isAtFullRate(int rank) {
    double quickest =
        IntStream.range(0, seats.ranks()).mapToDouble(ratedPsPerByte).min().orElseThrow();
    return (double) transferBytes[rank] * quickest > (double) busyPs[rank];
  }

  private Optional<JobFigures.SlowRank> slowest(
      IntPredicate counts, IntToDoubleFunction timePs, boolean isComputing) {
    List<Integer> order =
        IntStream.range(0, seats.ranks())
            .filter(counts)
            .boxed()
            .sorted(Comparator.comparingDouble(rank -> -timePs.applyAsDouble(rank)))
            .toList();
    IntToLongFunction nanos =
        place -> Math.round(timePs.applyAsDouble(order.get(place)) / Picos.NANOSECOND);
    return order.stream()
        .findFirst()
        .map(
            rank ->
                new JobFigures.SlowRank(
                    rank,
                    seats.nameOf(rank),
                    isComputing,
                    nanos.applyAsLong(0),
                    nanos.applyAsLong(order.size() / 2)));
  }
}
