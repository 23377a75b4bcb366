package dev.weft.management.routing;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * Looks for the ranking under which routes balance best. It starts from the best of a few informed
 * guesses, and then moves one switch at a time. Work is counted, never timed, so that the result is
 * the same on every machine.
 */
final class RankingSearch {
  /** The work to spend on moves, as {@link LoadBalancer#work} counts it. */
  private static final long BUDGET = 16_000_000;

  /** The most work for one trial. Above it, only a sample of the leaves are routed to. */
  private static final long TRIAL_BUDGET = 24_000_000;

  private static final int MOVES_PER_SWITCH = 8;

  /** Moves tried at once. A constant, because the result depends on it. */
  private static final int ROUND = 4;

  private record Trial(Ranking ranking, double strain) {}

  private final ChannelIndex channels;
  private final Random random = new Random(0);
  private final int[] homes;

  private RankingSearch(ChannelIndex channels) {
    this.channels = channels;
    int sample = (int) (1 + TRIAL_BUDGET / LoadBalancer.work(channels));
    homes =
        sample >= channels.leaves.length
            ? channels.leaves
            : Arrays.copyOf(IntArrays.shuffle(channels.leaves.clone(), random), sample);
  }

  /** Returns the given ranking itself if none is found better. The fabric must have a link. */
  static Ranking improve(ChannelIndex channels, Ranking start) {
    return new RankingSearch(channels).improve(start);
  }

  /** Whether the fabric is so large that the first guesses alone use up the budget. */
  static boolean isCostly(ChannelIndex channels) {
    return rounds(channels) == 0;
  }

  private static long rounds(ChannelIndex channels) {
    long affordable = BUDGET / (channels.leaves.length * LoadBalancer.work(channels));
    return Math.min(affordable, (long) MOVES_PER_SWITCH * channels.switchCount) / ROUND;
  }

  private Ranking improve(Ranking start) {
    TurnCounts turns = new TurnCounts(channels, homes);
    Trial best = best(List.of(start, turns.fewestForbidden(), turns.leastShareForbidden()));
    long rounds = rounds(channels);
    for (int round = 0; round < rounds; round++) {
      List<Ranking> moves = new ArrayList<>();
      while (moves.size() < ROUND) {
        int c = random.nextInt(channels.count());
        moves.add(best.ranking.movePast(channels, channels.source(c), channels.target[c]));
      }
      Trial challenger = best(moves);
      if (challenger.strain < best.strain) {
        best = challenger;
      }
    }
    return best.ranking;
  }

  private Trial best(List<Ranking> rankings) {
    List<Trial> trials = rankings.parallelStream().map(this::attempt).toList();
    return Collections.min(trials, Comparator.comparingDouble(Trial::strain));
  }

  /** Routes all the hosts of a leaf as one, which is coarse but fast. */
  private Trial attempt(Ranking ranking) {
    ShortestPaths paths = new ShortestPaths(channels, ranking);
    LoadBalancer balancer = new LoadBalancer(channels, paths);
    for (int leaf : homes) {
      paths.leadTo(leaf);
      balancer.place(channels.hosts[leaf]);
    }
    return new Trial(ranking, balancer.strain());
  }
}
