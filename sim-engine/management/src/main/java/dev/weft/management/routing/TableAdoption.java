package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.mad.smp.Lft;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Prepares tables that were read from switches for repair, by finding the ranking they obey. */
final class TableAdoption {
  private static final byte UNKNOWN = 0;
  private static final byte FAILS = 1;
  private static final byte ARRIVES = 2;

  private final IdentifiedGraph layout;
  private final ChannelIndex channels;
  private final RoutingPlan found;
  private final RoutingPlan working;

  /** By channel: the channels that routes turn to from it, as offsets within its switch. */
  private final BitSet[] turns;

  TableAdoption(IdentifiedGraph layout, RoutingPlan found) {
    this.layout = layout;
    this.found = found;
    channels = new ChannelIndex(layout.graph);
    working = new RoutingPlan(channels.switchCount, channels.topLid());
    turns = new BitSet[channels.count()];
    Arrays.setAll(turns, c -> new BitSet());
    for (Destination to : layout.graph.destinations()) {
      working.deliver(to);
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        keepRoutesTo(lid);
      }
    }
  }

  /**
   * Of only the routes between hosts. Another manager's routes from and to switches often turn as
   * they please.
   */
  static TableAdoption betweenHosts(ChannelIndex channels, RoutingPlan tables) {
    RoutingPlan kept = new RoutingPlan(channels.switchCount, channels.topLid());
    for (int lid : channels.hostLids().stream().toArray()) {
      channels.reachedFromHosts(tables, lid).stream()
          .forEach(sw -> kept.set(sw, lid, tables.port(sw, lid)));
    }
    return new TableAdoption(new IdentifiedGraph(channels.graph), kept);
  }

  /** The share of the entries for LIDs in use that lead nowhere, or to another port. */
  double lostShare() {
    long all = 0;
    long lost = 0;
    for (Destination to : layout.graph.destinations()) {
      for (int sw = 0; sw < channels.switchCount; sw++) {
        for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
          int kept = working.port(sw, lid);
          all++;
          lost += kept == Lft.NO_ROUTE || kept != found.port(sw, lid) ? 1 : 0;
        }
      }
    }
    return lost == 0 ? 0 : (double) lost / (double) all;
  }

  /** A ranking that all routes obey, as close to the engine's own as possible. */
  Optional<Ranking> rankingLike(Ranking preferred) {
    return preferred.isFlat() ? Optional.of(preferred) : peel(preferred);
  }

  /** Keeps the routes that arrive, and replaces the others with ones that obey the ranking. */
  RouteRepair mend(Optional<Ranking> obeyed) {
    RoutingPlan tables = working.obeying(obeyed.orElseGet(() -> Ranking.flat(channels)));
    RoutedGraph adopted =
        RoutedGraph.withGaps(layout, new RoutingResult(tables, "", "", List.of()));
    return new RouteRepair(layout, adopted, adopted);
  }

  private void keepRoutesTo(int lid) {
    byte[] fate = new byte[channels.switchCount];
    fate[layout.home(lid)] = ARRIVES;
    IntArrayList way = new IntArrayList();
    for (int start = 0; start < fate.length; start++) {
      int sw = start;
      // A switch counts as failing while the walk is under way, so a loop ends it too.
      while (fate[sw] == UNKNOWN) {
        fate[sw] = FAILS;
        int exit = exit(sw, lid);
        if (exit >= 0) {
          way.add(exit);
          sw = channels.target[exit];
        }
      }
      for (int i = 0; fate[sw] == ARRIVES && i < way.size(); i++) {
        keep(way.getInt(i), lid);
        fate[channels.source(way.getInt(i))] = ARRIVES;
      }
      way.clear();
    }
  }

  private void keep(int channel, int lid) {
    working.set(channels.source(channel), lid, channels.port[channel]);
    int via = channels.target[channel];
    if (via != layout.home(lid)) {
      turns[channels.reverse[channel]].set(exit(via, lid) - channels.first[via]);
    }
  }

  /** Negative unless the entry leads to another switch. */
  private int exit(int sw, int lid) {
    return channels.leavingIfAny(sw, found.port(sw, lid));
  }

  /**
   * From the bottom up. A switch can be the lowest of those left if no route joins two of them
   * through it.
   */
  private Optional<Ranking> peel(Ranking preferred) {
    IntArrayList left = IntArrayList.wrap(IntSorting.indicesBy(preferred.rank));
    int[] depth = new int[channels.switchCount];
    while (!left.isEmpty()) {
      int lowest = left.size() - 1;
      while (lowest >= 0 && joinsUnranked(left.getInt(lowest), depth)) {
        lowest--;
      }
      if (lowest < 0) {
        return Optional.empty();
      }
      depth[left.getInt(lowest)] = left.size();
      left.removeInt(lowest);
    }
    return Optional.of(Ranking.exactly(depth));
  }

  private boolean joinsUnranked(int sw, int[] depth) {
    int first = channels.first[sw];
    return IntStream.range(first, channels.first[sw + 1])
        .filter(c -> depth[channels.target[c]] == 0)
        .anyMatch(c -> turns[c].stream().anyMatch(out -> depth[channels.target[first + out]] == 0));
  }
}
