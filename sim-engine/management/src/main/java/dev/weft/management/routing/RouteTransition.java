package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * The tables to write on the way from the ones that the switches hold to new ones, so that packets
 * between hosts arrive all the while.
 *
 * <p>An entry changes only once the entries after it on its new route have. A packet then follows
 * old entries until it meets a new one, and new ones from there. Entries that no host's new route
 * uses change last, since old routes may still pass there.
 *
 * <p>An entry that is to lead up waits too for the old routes that come down to it. So if both sets
 * of routes obey one ranking, every mixture does, and has no credit loop.
 */
public final class RouteTransition {
  /** The rounds after this one are for entries that change last. */
  private static final int LATE = 64;

  private static final int UNKNOWN = -1;

  private final SwitchGraph graph;
  private final RoutingPlan wanted;

  /** The tables that the switches hold, less what the first stage takes away. */
  private final RoutingPlan held;

  private final int[] rank;

  /** By switch and LID: the round in which the entry changes, or 0 if it does not. */
  private final byte[][] rounds;

  private final BitSet roundsInUse = new BitSet();

  private RouteTransition(SwitchGraph graph, RoutingPlan wanted, List<Lft> tables) {
    this.graph = graph;
    this.wanted = wanted;
    held = new RoutingPlan(graph.switchCount(), graph.topLid());
    rank = wanted.ranking().map(ranking -> ranking.rank).orElse(new int[graph.switchCount()]);
    int[] switchesWithHosts =
        graph.destinations().stream()
            .filter(Destination::isHost)
            .mapToInt(Destination::home)
            .distinct()
            .toArray();
    rounds = new byte[graph.switchCount()][graph.topLid() + 1];
    BitSet hostLids = new BitSet();
    graph.destinations().stream()
        .filter(Destination::isHost)
        .forEach(to -> hostLids.set(to.lid(), to.lid() + to.lidCount()));
    for (int lid = 0; lid <= graph.topLid(); lid++) {
      for (int sw = 0; sw < rounds.length; sw++) {
        held.set(sw, lid, tables.get(sw).port(lid));
      }
      int[] sources = hostLids.get(lid) ? switchesWithHosts : new int[0];
      cutForbiddenTurns(lid, sources);
      schedule(lid, sources);
    }
  }

  /**
   * {@code graph} has the links of both the old and the new routes, and {@code held} is by switch.
   * Within one stage the switches may be written in any order.
   */
  public static RouteTransition between(SwitchGraph graph, List<Lft> held, RoutingPlan wanted) {
    return new RouteTransition(graph, wanted, held);
  }

  /** The stages before the new tables themselves. Each is made when it is asked for. */
  public List<Supplier<RoutingPlan>> stages() {
    int last = roundsInUse.length() - 1;
    return roundsInUse.stream()
        .filter(round -> round < last)
        .<Supplier<RoutingPlan>>mapToObj(round -> () -> after(round))
        .toList();
  }

  private RoutingPlan after(int round) {
    RoutingPlan stage = new RoutingPlan(graph.switchCount(), graph.topLid());
    for (int sw = 0; sw < rounds.length; sw++) {
      for (int lid = 0; lid <= graph.topLid(); lid++) {
        stage.set(sw, lid, rounds[sw][lid] <= round ? wanted.port(sw, lid) : held.port(sw, lid));
      }
    }
    return stage;
  }

  /**
   * If the ranking has changed, old routes from and to switches may turn where it now forbids. They
   * go first.
   */
  private void cutForbiddenTurns(int lid, int[] sources) {
    boolean[] carriesHosts = new boolean[rounds.length];
    for (int start : sources) {
      for (int sw = start;
          sw != SwitchGraph.NO_SWITCH && !carriesHosts[sw];
          sw = next(held, sw, lid)) {
        carriesHosts[sw] = true;
      }
    }
    for (int sw = 0; sw < rounds.length; sw++) {
      int below = next(held, sw, lid);
      int after = below == SwitchGraph.NO_SWITCH ? below : next(held, below, lid);
      if (after != SwitchGraph.NO_SWITCH
          && rank[sw] < rank[below]
          && rank[after] < rank[below]
          && !carriesHosts[sw]) {
        held.set(sw, lid, Lft.NO_ROUTE);
        roundsInUse.set(0);
      }
    }
  }

  /** {@code sources} are the switches at which hosts' traffic for the LID enters. */
  private void schedule(int lid, int[] sources) {
    int[] settled = new int[rounds.length];
    Arrays.fill(settled, UNKNOWN);
    for (int sw : sources) {
      settle(sw, lid, 0, settled);
    }
    for (int sw = 0; sw < rounds.length; sw++) {
      settle(sw, lid, LATE, settled);
    }
  }

  /** Returns the round from which a switch's whole new route is in place. */
  private int settle(int sw, int lid, int earliest, int[] settled) {
    if (settled[sw] != UNKNOWN) {
      return settled[sw];
    }
    // A plug-in's route may come back here.
    settled[sw] = 0;
    int next = next(wanted, sw, lid);
    int round = next == SwitchGraph.NO_SWITCH ? 0 : settle(next, lid, earliest, settled);
    if (changes(sw, lid)) {
      for (int port = 1;
          next != SwitchGraph.NO_SWITCH && rank[next] < rank[sw] && port <= graph.portCount(sw);
          port++) {
        if (descendsBy(sw, port, lid)) {
          round = Math.max(round, settle(graph.peer(sw, port), lid, earliest, settled));
        }
      }
      round = Math.min(Math.max(round, earliest) + 1, Byte.MAX_VALUE);
      rounds[sw][lid] = (byte) round;
      roundsInUse.set(round);
    }
    settled[sw] = round;
    return round;
  }

  /** Whether an old route comes down to a switch by one of its ports. */
  private boolean descendsBy(int sw, int port, int lid) {
    int above = graph.peer(sw, port);
    return above != SwitchGraph.NO_SWITCH
        && rank[above] < rank[sw]
        && held.port(above, lid) == graph.peerPort(sw, port);
  }

  private boolean changes(int sw, int lid) {
    return held.port(sw, lid) != wanted.port(sw, lid);
  }

  private int next(RoutingPlan tables, int sw, int lid) {
    int port = tables.port(sw, lid);
    return port > graph.portCount(sw) ? SwitchGraph.NO_SWITCH : graph.peer(sw, port);
  }
}
