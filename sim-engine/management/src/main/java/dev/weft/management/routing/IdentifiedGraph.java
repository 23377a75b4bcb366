package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A graph whose switches are identified, so that it can be compared with one of another time. */
final class IdentifiedGraph {
  final SwitchGraph graph;

  private final long[] guids;
  private final Long2IntMap numbers;
  private final int[] home;

  /** Its switches are known by their numbers. */
  IdentifiedGraph(SwitchGraph graph) {
    this(graph, LongStream.range(0, graph.switchCount()).toArray());
  }

  IdentifiedGraph(SwitchGraph graph, long[] guids) {
    if (guids.length != graph.switchCount()) {
      throw new IllegalArgumentException(
          guids.length + " GUIDs for " + graph.switchCount() + " switches");
    }
    this.graph = graph;
    this.guids = guids.clone();
    numbers = new Long2IntOpenHashMap(guids.length);
    numbers.defaultReturnValue(SwitchGraph.NO_SWITCH);
    for (int sw = 0; sw < guids.length; sw++) {
      if (numbers.put(guids[sw], sw) != SwitchGraph.NO_SWITCH) {
        throw new IllegalArgumentException("two switches have GUID 0x%016x".formatted(guids[sw]));
      }
    }
    home = new int[graph.topLid() + 1];
    Arrays.fill(home, SwitchGraph.NO_SWITCH);
    for (Destination to : graph.destinations()) {
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        home[lid] = to.home();
      }
    }
  }

  /** The switch that a LID is at, or {@link SwitchGraph#NO_SWITCH}. */
  int home(int lid) {
    return lid < home.length ? home[lid] : SwitchGraph.NO_SWITCH;
  }

  /** What another layout calls a switch, or {@link SwitchGraph#NO_SWITCH}. */
  int numberIn(IdentifiedGraph other, int sw) {
    return sw < other.guids.length && isSame(sw, other, sw) ? sw : other.numbers.get(guids[sw]);
  }

  /** By switch: what another layout calls it, or {@link SwitchGraph#NO_SWITCH}. */
  int[] numbersIn(IdentifiedGraph other) {
    int[] there = new int[guids.length];
    Arrays.setAll(there, sw -> numberIn(other, sw));
    return there;
  }

  /** A switch's ports that lead to another switch here, but not to that one in another layout. */
  IntList linksNotIn(IdentifiedGraph other, int sw) {
    IntList ports = new IntArrayList();
    int there = numberIn(other, sw);
    int portsThere = there == SwitchGraph.NO_SWITCH ? 0 : other.graph.portCount(there);
    for (int port = 1; port <= graph.portCount(sw); port++) {
      int peer = graph.peer(sw, port);
      if (peer != SwitchGraph.NO_SWITCH
          && peer != sw
          && (port > portsThere || !isSame(peer, other, other.graph.peer(there, port)))) {
        ports.add(port);
      }
    }
    return ports;
  }

  /** The switches that have {@link #linksNotIn} another layout. */
  IntStream withLinksNotIn(IdentifiedGraph other) {
    boolean isNumberedAlike = Arrays.equals(guids, other.guids);
    return IntStream.range(0, guids.length)
        .filter(sw -> !(isNumberedAlike && graph.hasSamePeers(other.graph, sw)))
        .filter(sw -> !linksNotIn(other, sw).isEmpty());
  }

  boolean hasLinksNotIn(IdentifiedGraph other) {
    return withLinksNotIn(other).findAny().isPresent();
  }

  /** The LIDs that another layout does not have, or has at another switch. */
  IntList lidsNotIn(IdentifiedGraph other) {
    IntList lids = new IntArrayList();
    if (Arrays.equals(guids, other.guids) && Arrays.equals(home, other.home)) {
      return lids;
    }
    for (int lid = 0; lid < home.length; lid++) {
      if (home[lid] != SwitchGraph.NO_SWITCH && !isSame(home[lid], other, other.home(lid))) {
        lids.add(lid);
      }
    }
    return lids;
  }

  /** The share of all table entries whose switch and LID another layout has too. */
  double overlap(IdentifiedGraph other) {
    long switches = Arrays.stream(guids).filter(other.numbers::containsKey).count();
    long lids = graph.destinations().stream().mapToLong(Destination::lidCount).sum();
    return lids == 0
        ? 1
        : (double) switches * (lids - lidsNotIn(other).size()) / (guids.length * lids);
  }

  private boolean isSame(int sw, IdentifiedGraph other, int there) {
    return there != SwitchGraph.NO_SWITCH && guids[sw] == other.guids[there];
  }
}
