package dev.weft.session.analysis.check;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the routes between all destinations of a graph through tables that may be wrong in any
 * way. Tables go by the destination alone, so each switch is visited once for each LID.
 */
final class AllRoutes {
  /** Where routes end without arriving: at a switch's entry that leads nowhere, or back. */
  record Break(int sw, int port, boolean isLoop) {}

  /** How many routes a break costs, how many of those are between hosts, and where they lead. */
  static final class Loss {
    long routes;
    long hostRoutes;
    final Set<Destination> destinations = new LinkedHashSet<>();
  }

  private final SwitchGraph graph;
  private final IntBinaryOperator tables;
  private final ChannelDependencies turns;
  private final ChannelDependencies hostTurns;
  private final Map<Break, Loss> losses = new LinkedHashMap<>();
  private final long[][] load;

  // By switch.
  private final int[] senders;
  private final int[] hosts;
  private final int[] part;

  // By switch, for the LID in hand.
  private final int[] visitedFor;
  private final int[] exit;
  private final int[] beyond;
  private final int[] flow;
  private final boolean[] isOnPath;
  private final @Nullable Break[] fate;

  /** The switches that deliver the LID in hand, each after the next on its way. */
  private final IntArrayList delivering = new IntArrayList();

  private final IntArrayList path = new IntArrayList();
  private int visit;

  /** {@code tables} gives the output port for a switch and a LID. */
  AllRoutes(SwitchGraph graph, IntBinaryOperator tables) {
    this.graph = graph;
    this.tables = tables;
    int switches = graph.switchCount();
    turns = new ChannelDependencies(graph, 1);
    hostTurns = new ChannelDependencies(graph, 1);
    load = new long[switches][];
    Arrays.setAll(load, sw -> new long[graph.portCount(sw) + 1]);
    senders = new int[switches];
    hosts = new int[switches];
    part = graph.partOfEach();
    visitedFor = new int[switches];
    exit = new int[switches];
    beyond = new int[switches];
    flow = new int[switches];
    isOnPath = new boolean[switches];
    fate = new Break[switches];
    for (Destination to : graph.destinations()) {
      senders[to.home()]++;
      hosts[to.home()] += to.isHost() ? 1 : 0;
    }
    // In order of LID, the same part of every table stays in the cache.
    for (Destination to :
        graph.destinations().stream().sorted(Comparator.comparingInt(Destination::lid)).toList()) {
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        followAll(to, lid);
        count(to, lid);
      }
    }
  }

  Map<Break, Loss> losses() {
    return losses;
  }

  /** The turns that delivered routes take. */
  ChannelDependencies turns() {
    return turns;
  }

  /** Those that routes between hosts take. */
  ChannelDependencies hostTurns() {
    return hostTurns;
  }

  /** The routes between hosts, by base LID, that leave by a port for another switch. */
  long load(int sw, int port) {
    return load[sw][port];
  }

  long busiest() {
    return Stream.of(load).flatMapToLong(LongStream::of).max().orElse(0);
  }

  private void followAll(Destination to, int lid) {
    visit++;
    delivering.clear();
    for (int sw = 0; sw < senders.length; sw++) {
      int itself = sw == to.home() ? 1 : 0;
      if (senders[sw] > itself && part[sw] == part[to.home()]) {
        Break end = visitedFor[sw] == visit ? fate[sw] : follow(sw, to, lid);
        int hostRoutes = to.isHost() ? hosts[sw] - itself : 0;
        if (end == null) {
          flow[sw] = hostRoutes;
        } else {
          Loss loss = losses.computeIfAbsent(end, unseen -> new Loss());
          loss.routes += senders[sw] - itself;
          loss.hostRoutes += hostRoutes;
          loss.destinations.add(to);
        }
      }
    }
  }

  /** Walks until the route ends, or joins one whose fate is known. Null is delivery. */
  private @Nullable Break follow(int from, Destination to, int lid) {
    path.clear();
    Break end;
    for (int sw = from; ; ) {
      int port = tables.applyAsInt(sw, lid);
      visitedFor[sw] = visit;
      isOnPath[sw] = true;
      exit[sw] = port;
      path.add(sw);
      int next = port <= graph.portCount(sw) ? graph.peer(sw, port) : SwitchGraph.NO_SWITCH;
      beyond[sw] = next;
      if (next == SwitchGraph.NO_SWITCH) {
        end = sw == to.home() && port == to.port() ? null : new Break(sw, port, false);
        break;
      }
      if (visitedFor[next] == visit) {
        end = isOnPath[next] ? loopThrough(next) : fate[next];
        break;
      }
      sw = next;
    }
    for (int i = path.size() - 1; i >= 0; i--) {
      int sw = path.getInt(i);
      isOnPath[sw] = false;
      fate[sw] = end;
      if (end == null) {
        delivering.add(sw);
      }
    }
    return end;
  }

  /** A loop goes by its lowest switch, so that it has one name wherever it is entered. */
  private Break loopThrough(int member) {
    int lowest = path.subList(path.indexOf(member), path.size()).intStream().min().orElseThrow();
    return new Break(lowest, exit[lowest], true);
  }

  private void count(Destination to, int lid) {
    for (int i = delivering.size() - 1; i >= 0; i--) {
      int sw = delivering.getInt(i);
      int routes = flow[sw];
      flow[sw] = 0;
      if (sw != to.home()) {
        int next = beyond[sw];
        flow[next] += routes;
        load[sw][exit[sw]] += lid == to.lid() ? routes : 0;
        if (next != to.home()) {
          turns.add(sw, exit[sw], exit[next]);
          if (routes > 0) {
            hostTurns.add(sw, exit[sw], exit[next]);
          }
        }
      }
    }
  }
}
