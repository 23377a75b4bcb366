package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link SwitchGraph} laid out for inner loops. A channel is one direction of a link between two
 * different switches; those that leave a switch are numbered consecutively, in port order.
 */
final class ChannelIndex {
  static final int UNREACHABLE = Integer.MAX_VALUE;

  final SwitchGraph graph;
  final int switchCount;

  /** The channels that leave {@code sw} are those from {@code first[sw]} to {@code first[sw+1]}. */
  final int[] first;

  final int[] target;
  final int[] port;
  final int[] reverse;

  /** The number of hosts at each switch. */
  final int[] hosts;

  /** The switches that have hosts. */
  final int[] leaves;

  private final int topLid;
  private final int[][] byPort;

  /** Sorted when they are first asked for, which a repair never does. */
  private volatile @Nullable List<List<Destination>> destinations;

  ChannelIndex(SwitchGraph graph) {
    this.graph = graph;
    switchCount = graph.switchCount();
    topLid = graph.topLid();
    first = new int[switchCount + 1];
    byPort = new int[switchCount][];
    for (int sw = 0; sw < switchCount; sw++) {
      number(sw);
    }
    target = new int[count()];
    port = new int[count()];
    reverse = new int[count()];
    for (int sw = 0; sw < switchCount; sw++) {
      connect(sw);
    }
    hosts = new int[switchCount];
    for (Destination to : graph.destinations()) {
      hosts[to.home()] += to.isHost() ? 1 : 0;
    }
    leaves = switches().filter(sw -> hosts[sw] > 0).toArray();
  }

  int count() {
    return first[switchCount];
  }

  int source(int channel) {
    return target[reverse[channel]];
  }

  int degree(int sw) {
    return first[sw + 1] - first[sw];
  }

  /** The channel that leaves by a port, which must lead to another switch. */
  int leaving(int sw, int port) {
    return byPort[sw][port];
  }

  /** The channel for any LFT entry. It is negative if the entry leads to no other switch. */
  int leavingIfAny(int sw, int port) {
    return port >= byPort[sw].length ? -1 : byPort[sw][port];
  }

  IntStream switches() {
    return IntStream.range(0, switchCount);
  }

  IntStream neighbours(int sw) {
    return Arrays.stream(target, first[sw], first[sw + 1]);
  }

  /** In port order. */
  List<Destination> destinationsAt(int sw) {
    List<List<Destination>> sorted = destinations;
    if (sorted == null) {
      sorted = sortDestinations();
      destinations = sorted;
    }
    return sorted.get(sw);
  }

  Destination[] hostsAt(int sw) {
    return destinationsAt(sw).stream().filter(Destination::isHost).toArray(Destination[]::new);
  }

  Destination[] othersAt(int sw) {
    return destinationsAt(sw).stream().filter(to -> !to.isHost()).toArray(Destination[]::new);
  }

  int topLid() {
    return topLid;
  }

  BitSet hostLids() {
    BitSet lids = new BitSet();
    graph.destinations().stream()
        .filter(Destination::isHost)
        .forEach(to -> lids.set(to.lid(), to.lid() + to.lidCount()));
    return lids;
  }

  /** In the order of the graph. */
  int[] baseLidsOfHosts() {
    IntArrayList lids = new IntArrayList(graph.destinations().size());
    for (Destination to : graph.destinations()) {
      if (to.isHost()) {
        lids.add(to.lid());
      }
    }
    return lids.toIntArray();
  }

  /** The switch that another sends a LID to, or {@link SwitchGraph#NO_SWITCH}. */
  int next(RoutingPlan tables, int sw, int lid) {
    int exit = leavingIfAny(sw, tables.port(sw, lid));
    return exit < 0 ? SwitchGraph.NO_SWITCH : target[exit];
  }

  /** The switches that hosts' packets for a LID pass. */
  BitSet reachedFromHosts(RoutingPlan tables, int lid) {
    BitSet reached = new BitSet();
    for (int leaf : leaves) {
      for (int sw = leaf;
          sw != SwitchGraph.NO_SWITCH && !reached.get(sw);
          sw = next(tables, sw, lid)) {
        reached.set(sw);
      }
    }
    return reached;
  }

  /** The hops to each switch from the nearest of some others, or {@link #UNREACHABLE}. */
  int[] hopsFrom(int... origins) {
    int[] hops = new int[switchCount];
    Arrays.fill(hops, UNREACHABLE);
    for (int origin : origins) {
      hops[origin] = 0;
    }
    int[] queue = Arrays.copyOf(origins, switchCount);
    int size = origins.length;
    for (int head = 0; head < size; head++) {
      int sw = queue[head];
      for (int c = first[sw]; c < first[sw + 1]; c++) {
        if (hops[target[c]] == UNREACHABLE) {
          hops[target[c]] = hops[sw] + 1;
          queue[size++] = target[c];
        }
      }
    }
    return hops;
  }

  private List<List<Destination>> sortDestinations() {
    List<List<Destination>> sorted =
        switches().<List<Destination>>mapToObj(sw -> new ArrayList<>()).toList();
    graph.destinations().forEach(to -> sorted.get(to.home()).add(to));
    sorted.forEach(here -> here.sort(Comparator.comparingInt(Destination::port)));
    return sorted;
  }

  private void number(int sw) {
    int next = first[sw];
    int[] channels = new int[graph.portCount(sw) + 1];
    channels[0] = -1;
    for (int p = 1; p < channels.length; p++) {
      int peer = graph.peer(sw, p);
      channels[p] = peer == SwitchGraph.NO_SWITCH || peer == sw ? -1 : next++;
    }
    byPort[sw] = channels;
    first[sw + 1] = next;
  }

  private void connect(int sw) {
    int[] channels = byPort[sw];
    for (int p = 1; p < channels.length; p++) {
      int c = channels[p];
      if (c >= 0) {
        target[c] = graph.peer(sw, p);
        port[c] = p;
        reverse[c] = byPort[target[c]][graph.peerPort(sw, p)];
      }
    }
  }
}
