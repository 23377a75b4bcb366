package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * An order of the switches, rank 0 at the top, that makes every channel lead either up or down.
 * Routes that never turn from down to up cannot wait on each other in a cycle. Every switch but the
 * top one of its part of the fabric has a neighbour above it, so such a route always exists.
 */
final class Ranking {
  final int[] rank;

  private final boolean isFlat;

  private Ranking(int[] rank, boolean isFlat) {
    this.rank = rank;
    this.isFlat = isFlat;
  }

  /** No switch above any other, which forbids nothing and so does not prevent credit loops. */
  static Ranking flat(ChannelIndex channels) {
    return new Ranking(new int[channels.switchCount], true);
  }

  /** An order as it is given. Carrying it to a fabric finds each switch a neighbour above. */
  static Ranking exactly(int[] rank) {
    return new Ranking(rank, false);
  }

  boolean isFlat() {
    return isFlat;
  }

  boolean isAbove(int sw, int other) {
    return rank[sw] < rank[other];
  }

  /** Whether a switch's route to a LID goes down one hop, and then up. */
  boolean forbids(ChannelIndex channels, RoutingPlan tables, int sw, int lid) {
    int via = channels.next(tables, sw, lid);
    if (via == SwitchGraph.NO_SWITCH || !isAbove(sw, via)) {
      return false;
    }
    int after = channels.next(tables, via, lid);
    return after != SwitchGraph.NO_SWITCH && isAbove(after, via);
  }

  /** By distance from the hosts, the farthest on top: the natural order of a tree. */
  static Ranking byHeight(ChannelIndex channels) {
    return nearest(
        channels, Arrays.stream(channels.hopsFrom(channels.leaves)).map(h -> -h).toArray());
  }

  /**
   * The ranking closest to a wish, in which a lesser depth means higher up. It grows from the top,
   * always by the least deep neighbour of the switches ranked so far.
   */
  static Ranking nearest(ChannelIndex channels, int[] depth) {
    int[] rank = new int[channels.switchCount];
    boolean[] seen = new boolean[channels.switchCount];
    LongHeapPriorityQueue frontier = new LongHeapPriorityQueue();
    for (int next = 0; next < rank.length; next++) {
      int sw = frontier.isEmpty() ? topOfNextPart(depth, seen) : (int) frontier.dequeueLong();
      seen[sw] = true;
      rank[sw] = next;
      for (int c = channels.first[sw], end = channels.first[sw + 1]; c < end; c++) {
        int peer = channels.target[c];
        if (!seen[peer]) {
          seen[peer] = true;
          frontier.enqueue(IntSorting.keyed(depth[peer], peer));
        }
      }
    }
    return new Ranking(rank, false);
  }

  /** This ranking, but with a switch moved past a neighbour, as far as a ranking can have that. */
  Ranking movePast(ChannelIndex channels, int sw, int neighbour) {
    int[] depth = new int[rank.length];
    Arrays.setAll(depth, each -> 2 * rank[each]);
    depth[sw] = depth[neighbour] + (rank[neighbour] > rank[sw] ? 1 : -1);
    return nearest(channels, depth);
  }

  /**
   * This ranking, as far as a changed fabric can have it. A new switch with hosts goes to the
   * bottom, where all its neighbours can descend to it. One without goes just below its highest
   * neighbour, so that no turn through it is forbidden.
   *
   * @param former by switch: its number in this ranking, or {@link SwitchGraph#NO_SWITCH}
   */
  Ranking carriedTo(ChannelIndex channels, int[] former) {
    if (isFlat) {
      return flat(channels);
    }
    int[] depth = new int[former.length];
    Arrays.setAll(
        depth,
        sw -> former[sw] == SwitchGraph.NO_SWITCH ? Integer.MAX_VALUE : 2 * rank[former[sw]]);
    for (int sw = 0; sw < former.length; sw++) {
      if (former[sw] == SwitchGraph.NO_SWITCH && channels.hosts[sw] == 0) {
        depth[sw] =
            channels
                .neighbours(sw)
                .filter(peer -> former[peer] != SwitchGraph.NO_SWITCH)
                .map(peer -> 2 * rank[former[peer]] + 1)
                .reduce(depth[sw], Math::min);
      }
    }
    return nearest(channels, depth);
  }

  /** Whether no two switches have changed places since it was {@link #carriedTo} this one. */
  boolean keepsOrderOf(Ranking older, int[] former) {
    int[] before = new int[rank.length];
    for (int sw = 0; sw < rank.length; sw++) {
      before[rank[sw]] = former[sw] == SwitchGraph.NO_SWITCH ? -1 : older.rank[former[sw]];
    }
    return isFlat
        || IntStream.range(1, before.length)
            .allMatch(at -> before[at - 1] >= 0 && before[at - 1] < before[at]);
  }

  /**
   * A ranking nearer to a goal. The links on which it {@link #agreesWith} this one still give every
   * switch a way to the top, so some routes obey both.
   */
  Ranking stepTowards(ChannelIndex channels, Ranking goal) {
    int[] depth = Arrays.stream(rank).map(place -> 2 * place).toArray();
    OptionalInt newTop =
        channels
            .switches()
            .filter(sw -> goal.isTop(channels, sw) && !isTop(channels, sw))
            .findFirst();
    if (newTop.isPresent()) {
      int[] hops = channels.hopsFrom(newTop.getAsInt());
      int top =
          channels
              .switches()
              .filter(sw -> hops[sw] != ChannelIndex.UNREACHABLE && isTop(channels, sw))
              .findFirst()
              .orElseThrow();
      depth[channels.neighbours(top).filter(sw -> hops[sw] < hops[top]).findFirst().orElseThrow()] =
          depth[top] - 1;
      return nearest(channels, depth);
    }
    for (int sw : IntSorting.indicesBy(goal.rank)) {
      if (!isTop(channels, sw)
          && channels
              .neighbours(sw)
              .noneMatch(above -> isAbove(above, sw) && goal.isAbove(above, sw))) {
        break;
      }
      depth[sw] = goal.rank[sw] - rank.length;
    }
    return nearest(channels, depth);
  }

  /**
   * Whether a link leads the same way in another ranking. The top two may swap, which forbids
   * nothing.
   */
  boolean agreesWith(Ranking other, ChannelIndex channels, int sw, int peer) {
    int upper = isAbove(sw, peer) ? sw : peer;
    int lower = upper == sw ? peer : sw;
    return other.isAbove(upper, lower) || (isTop(channels, upper) && other.isTop(channels, lower));
  }

  private boolean isTop(ChannelIndex channels, int sw) {
    return channels.neighbours(sw).noneMatch(peer -> isAbove(peer, sw));
  }

  private static int topOfNextPart(int[] depth, boolean[] seen) {
    int top = -1;
    for (int sw = 0; sw < depth.length; sw++) {
      if (!seen[sw] && (top < 0 || depth[sw] < depth[top])) {
        top = sw;
      }
    }
    return top;
  }
}
