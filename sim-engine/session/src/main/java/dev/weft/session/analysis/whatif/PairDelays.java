package dev.weft.session.analysis.whatif;

import dev.weft.session.analysis.whatif.TransferTimes.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The change in each pair of groups' time, as a share of the former: the mean of both directions.
 */
final class PairDelays {
  /** A smaller delay is an error of rounding. */
  private static final double LEAST_DELAY = 1e-9;

  /** So many columns are read together, as they share cache lines. */
  private static final int TILE = 16;

  record Pair(HostGroup one, HostGroup other) {}

  private final List<HostGroup> groups;

  private final PairTable oneWay;

  // By place among the groups.
  private final int[] indexes;
  private final double[] sizes;
  private final double[] sums;

  private Optional<Pair> worst = Optional.empty();
  private double most = LEAST_DELAY;

  private PairDelays(List<HostGroup> groups, PairTable oneWay) {
    this.groups = groups;
    this.oneWay = oneWay;
    indexes = groups.stream().mapToInt(HostGroup::index).toArray();
    sizes = groups.stream().mapToDouble(HostGroup::size).toArray();
    sums = new double[indexes.length];
    double[][] back = new double[TILE][indexes.length];
    for (int first = 0; first < indexes.length; first += TILE) {
      int count = Math.min(TILE, indexes.length - first);
      readColumns(first, count, back);
      for (int i = 0; i < count; i++) {
        pairWithLater(first + i, back[i]);
      }
    }
  }

  /** A direction that gets faster counts as unchanged. */
  static PairDelays losses(List<HostGroup> groups, PairTable before, Consumer<Rows> after) {
    return new PairDelays(groups, before.comparedWith(after, PairDelays::lossesIn));
  }

  /** A gain counts as a loss does. */
  static PairDelays changes(List<HostGroup> groups, PairTable before, Consumer<Rows> after) {
    return new PairDelays(groups, before.comparedWith(after, PairDelays::changesIn));
  }

  double of(HostGroup one, HostGroup other) {
    return one.index() == other.index()
        ? 0
        : (oneWay.row(one.index())[other.index()] + oneWay.row(other.index())[one.index()]) / 2;
  }

  /** Of the group at a place in the list: the sum of its delays with each port of the others. */
  double sum(int place) {
    return sums[place];
  }

  /** The first pair whose routes are delayed most in all, if any are delayed. */
  Optional<Pair> worst() {
    return worst;
  }

  /** The delays to the groups at some places, from those after the first of them. */
  private void readColumns(int first, int count, double[][] columns) {
    for (int from = first + 1; from < indexes.length; from++) {
      double[] row = oneWay.row(indexes[from]);
      for (int i = 0; i < count; i++) {
        columns[i][from] = row[indexes[first + i]];
      }
    }
  }

  private void pairWithLater(int one, double[] back) {
    double[] forth = oneWay.row(indexes[one]);
    double size = sizes[one];
    double sum = sums[one];
    for (int other = one + 1; other < indexes.length; other++) {
      double delay = (forth[indexes[other]] + back[other]) / 2;
      sum += delay * sizes[other];
      sums[other] += delay * size;
      if (delay * size * sizes[other] > most) {
        most = delay * size * sizes[other];
        worst = Optional.of(new Pair(groups.get(one), groups.get(other)));
      }
    }
    sums[one] = sum;
  }

  private static double[] lossesIn(double[] before, double[] after) {
    double[] losses = new double[after.length];
    for (int to = 0; to < after.length; to++) {
      losses[to] = Math.max(0, after[to] / before[to] - 1);
    }
    return losses;
  }

  private static double[] changesIn(double[] before, double[] after) {
    double[] changes = new double[after.length];
    Arrays.setAll(changes, to -> Math.abs(after[to] / before[to] - 1));
    return changes;
  }
}
