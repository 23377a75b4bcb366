package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import java.util.Arrays;

/**
 * The shortest paths to one switch, the home, that a {@link Ranking} allows. Each switch has a list
 * of choices, and any one choice per switch makes a legal route from all of them.
 *
 * <p>A table cannot tell how a packet arrived, so a switch that others descend to must itself
 * descend. That never strands a switch: the neighbour above the highest one that can descend can do
 * so too, and so on to the top, which all the rest can climb to.
 */
final class ShortestPaths {
  private static final byte CAN_CLIMB = 1;
  private static final byte CAN_DESCEND = 2;
  private static final byte MUST_DESCEND = 4;

  /** The switches that reach the home, nearest first, from the home itself up to {@link #size}. */
  final int[] order;

  /** A switch's choices are at the indices from {@code channels.first[sw]} to {@code end[sw]}. */
  final int[] choices;

  final int[] end;

  /** Whether a switch is among the choices of any other. */
  final boolean[] isVia;

  int size;

  private final ChannelIndex channels;
  private final int[] rank;
  private final int[] hops;
  private final byte[] ways;

  ShortestPaths(ChannelIndex channels, Ranking ranking) {
    this.channels = channels;
    rank = ranking.rank;
    order = new int[channels.switchCount];
    choices = new int[channels.count()];
    end = new int[channels.switchCount];
    isVia = new boolean[channels.switchCount];
    hops = new int[channels.switchCount];
    ways = new byte[channels.switchCount];
  }

  /** Finds the paths to a home, in place of those held before. */
  void leadTo(int home) {
    Arrays.fill(hops, ChannelIndex.UNREACHABLE);
    Arrays.fill(ways, (byte) 0);
    Arrays.fill(isVia, false);
    System.arraycopy(channels.first, 0, end, 0, end.length);
    hops[home] = 0;
    ways[home] = CAN_DESCEND;
    order[0] = home;
    size = 1;
    for (int i = 0; i < size; i++) {
      offerToNeighbours(order[i]);
    }
    for (int i = size - 1; i > 0; i--) {
      narrow(order[i]);
    }
  }

  int home() {
    return order[0];
  }

  int choiceCount(int sw) {
    return end[sw] - channels.first[sw];
  }

  /** The index of one of a switch's choices, picked by any number. */
  int anyChoice(int sw, int number) {
    return channels.first[sw] + (number & Integer.MAX_VALUE) % choiceCount(sw);
  }

  int choiceAfter(int sw, int index) {
    return index + 1 < end[sw] ? index + 1 : channels.first[sw];
  }

  /**
   * Enters a destination in one switch's table. Its base LID takes the choice at the given index,
   * and its other LIDs the choices after that one in turn.
   */
  void enter(RoutingPlan tables, Destination to, int sw, int index) {
    tables.set(sw, to.lid(), channels.port[choices[index]]);
    for (int offset = 1, next = index; offset < to.lidCount(); offset++) {
      next = choiceAfter(sw, next);
      tables.set(sw, to.lid() + offset, channels.port[choices[next]]);
    }
  }

  private void offerToNeighbours(int via) {
    int distance = hops[via] + 1;
    boolean viaDescends = (ways[via] & CAN_DESCEND) != 0;
    for (int c = channels.first[via], last = channels.first[via + 1]; c < last; c++) {
      int sw = channels.target[c];
      if (hops[sw] >= distance && (viaDescends || !isDown(sw, via))) {
        if (hops[sw] > distance) {
          hops[sw] = distance;
          order[size++] = sw;
        }
        ways[sw] |= isDown(sw, via) ? CAN_DESCEND : CAN_CLIMB;
        choices[end[sw]++] = channels.reverse[c];
      }
    }
  }

  /**
   * Drops the choices up of a switch that must descend. Descending to a neighbour costs that one
   * its own choices up, so such a choice is dropped as well unless it is the only one.
   */
  private void narrow(int sw) {
    boolean climbs = isFreeToClimb(sw);
    int first = channels.first[sw];
    int kept = first;
    int lastResort = -1;
    for (int i = first, last = end[sw]; i < last; i++) {
      int c = choices[i];
      int via = channels.target[c];
      if (isDown(sw, via) && isFreeToClimb(via)) {
        lastResort = c;
      } else if (climbs || isDown(sw, via)) {
        choices[kept++] = c;
        isVia[via] = true;
      }
    }
    if (kept == first) {
      choices[kept++] = lastResort;
      isVia[channels.target[lastResort]] = true;
      ways[channels.target[lastResort]] |= MUST_DESCEND;
    }
    end[sw] = kept;
  }

  private boolean isFreeToClimb(int sw) {
    return (ways[sw] & (CAN_CLIMB | MUST_DESCEND)) == CAN_CLIMB;
  }

  private boolean isDown(int from, int to) {
    return rank[from] < rank[to];
  }
}
