package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import it.unimi.dsi.fastutil.ints.IntArrayList;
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

  /** Descends to a switch that could also climb. */
  private static final byte MAY_FORCE = 8;

  private static final byte BOTH = CAN_CLIMB | CAN_DESCEND;

  /** The switches that reach the home, nearest first, from the home itself up to {@link #size}. */
  final int[] order;

  /** A switch's choices are at the indices from {@code channels.first[sw]} to {@code end[sw]}. */
  final int[] choices;

  final int[] end;

  /** False only if a switch is among the choices of no other. */
  final boolean[] isVia;

  int size;

  private final ChannelIndex channels;

  /** By channel: {@link #CAN_CLIMB} or {@link #CAN_DESCEND}, for a route that takes its reverse. */
  private final byte[] wayBack;

  private final int[] hops;
  private final byte[] ways;

  ShortestPaths(ChannelIndex channels, Ranking ranking) {
    this.channels = channels;
    wayBack = new byte[channels.count()];
    for (int sw = 0; sw < channels.switchCount; sw++) {
      for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
        wayBack[c] = ranking.isAbove(channels.target[c], sw) ? CAN_DESCEND : CAN_CLIMB;
      }
    }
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
    // Once all are found, the farthest have nothing to offer.
    for (int i = 0;
        i < size && (size < order.length || hops[order[i]] < hops[order[size - 1]]);
        i++) {
      offerToNeighbours(order[i]);
    }
    for (int i = size - 1; i > 0; i--) {
      if (ways[order[i]] >= BOTH) {
        narrow(order[i]);
      }
    }
  }

  /**
   * Like {@link #leadTo}, but switches that are equally far may be in another {@link #order}. That
   * saves the search if the last home had the same neighbours, as the leaves of a pod do.
   */
  void leadInAnyOrderTo(int home) {
    if (size > 0 && isTwinOfHome(home)) {
      swapHomeWith(home);
    } else {
      leadTo(home);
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

  /**
   * Whether a switch has the home's neighbours, in its order and ranked alike, by one link each.
   */
  private boolean isTwinOfHome(int sw) {
    int from = channels.first[home()];
    int to = channels.first[home() + 1];
    int first = channels.first[sw];
    int last = channels.first[sw + 1];
    return from < to
        && Arrays.equals(channels.target, from, to, channels.target, first, last)
        && Arrays.equals(wayBack, from, to, wayBack, first, last)
        && channels.neighbours(sw).allMatch(peer -> choiceCount(peer) == 1);
  }

  /** No path leads through a twin, so only the choices of the two and their neighbours change. */
  private void swapHomeWith(int twin) {
    int shift = channels.first[home()] - channels.first[twin];
    for (int i = channels.first[twin]; i < end[twin]; i++) {
      choices[i + shift] = choices[i] + shift;
    }
    end[home()] = end[twin] + shift;
    for (int c = channels.first[twin]; c < channels.first[twin + 1]; c++) {
      choices[channels.first[channels.target[c]]] = channels.reverse[c];
    }
    order[IntArrayList.wrap(order, size).indexOf(twin)] = home();
    order[0] = twin;
  }

  private void offerToNeighbours(int via) {
    int[] target = channels.target;
    int[] reverse = channels.reverse;
    int distance = hops[via] + 1;
    int allowed = (ways[via] & CAN_DESCEND) != 0 ? BOTH : CAN_CLIMB;
    int descent = (ways[via] & BOTH) == BOTH ? CAN_DESCEND | MAY_FORCE : CAN_DESCEND;
    for (int c = channels.first[via], last = channels.first[via + 1]; c < last; c++) {
      int sw = target[c];
      if ((wayBack[c] & allowed) != 0 && hops[sw] >= distance) {
        if (hops[sw] > distance) {
          hops[sw] = distance;
          order[size++] = sw;
        }
        ways[sw] |= (byte) (wayBack[c] == CAN_DESCEND ? descent : CAN_CLIMB);
        choices[end[sw]++] = reverse[c];
        isVia[via] = true;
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
      if (isDown(c) && isFreeToClimb(via)) {
        lastResort = c;
      } else if (climbs || isDown(c)) {
        choices[kept++] = c;
      }
    }
    if (kept == first) {
      choices[kept++] = lastResort;
      ways[channels.target[lastResort]] |= MUST_DESCEND;
    }
    end[sw] = kept;
  }

  private boolean isFreeToClimb(int sw) {
    return (ways[sw] & (CAN_CLIMB | MUST_DESCEND)) == CAN_CLIMB;
  }

  private boolean isDown(int channel) {
    return wayBack[channels.reverse[channel]] == CAN_DESCEND;
  }
}
