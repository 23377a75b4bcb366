package dev.weft.session.analysis.whatif;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * A figure for each pair of groups, by the index of the sending and then of the receiving one. The
 * groups of a pod often have the same row, and then share one array, which keeps it in the cache.
 */
final class PairTable {
  /** Makes a row from those of the times before and after a failure. */
  interface Comparison {
    double[] of(double[] before, double[] after);
  }

  private final double[][] rows;

  // What the latest row was made from.
  private double[] latest = {};
  private double[] latestBefore = {};
  private double[] latestTimes = {};

  private PairTable(int groups) {
    rows = new double[groups][];
  }

  static PairTable of(int groups, Consumer<TransferTimes.Rows> times) {
    PairTable table = new PairTable(groups);
    times.accept(table::keep);
    return table;
  }

  /** These times beside some later ones. */
  PairTable comparedWith(Consumer<TransferTimes.Rows> later, Comparison comparison) {
    PairTable table = new PairTable(rows.length);
    later.accept((from, times) -> table.compare(from, rows[from], times, comparison));
    return table;
  }

  /** Not a copy. */
  double[] row(int from) {
    return rows[from];
  }

  private void keep(int from, double[] times) {
    if (!Arrays.equals(times, latest)) {
      latest = times.clone();
    }
    rows[from] = latest;
  }

  private void compare(int from, double[] before, double[] times, Comparison comparison) {
    if (before != latestBefore || !Arrays.equals(times, latestTimes)) {
      latest = comparison.of(before, times);
      latestBefore = before;
      latestTimes = latestTimes.length == times.length ? latestTimes : new double[times.length];
      System.arraycopy(times, 0, latestTimes, 0, times.length);
    }
    rows[from] = latest;
  }
}
