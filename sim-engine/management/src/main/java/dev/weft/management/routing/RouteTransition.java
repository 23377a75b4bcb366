package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * The tables to write on the way from the ones that the switches hold to new ones, so that packets
 * arrive all the while.
 *
 * <p>An entry changes only once the entries after it on its new route have. A packet then follows
 * old entries until it meets a new one, and new ones from there. Entries that no host's new route
 * uses change last, since old routes may still pass there.
 */
public final class RouteTransition {
  /** Added to the round of an entry that changes last. No route has as many changes. */
  private static final int LATE = 64;

  private final SwitchGraph graph;
  private final RoutingPlan wanted;
  private final List<Lft> held;
  private final int[] switchesWithHosts;

  /** By switch and LID: the round in which the entry changes, or 0 if it does not. */
  private final byte[][] rounds;

  private final BitSet roundsInUse = new BitSet();

  private RouteTransition(SwitchGraph graph, RoutingPlan wanted, List<Lft> held) {
    this.graph = graph;
    this.wanted = wanted;
    this.held = held;
    switchesWithHosts =
        graph.destinations().stream()
            .filter(Destination::isHost)
            .mapToInt(Destination::home)
            .distinct()
            .toArray();
    rounds = new byte[graph.switchCount()][graph.topLid() + 1];
    for (int lid = 0; lid <= graph.topLid(); lid++) {
      schedule(lid);
    }
  }

  /** {@code held} is by switch. Within one stage the switches may be written in any order. */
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
        stage.set(
            sw, lid, rounds[sw][lid] <= round ? wanted.port(sw, lid) : held.get(sw).port(lid));
      }
    }
    return stage;
  }

  private void schedule(int lid) {
    boolean[] isUsed = new boolean[rounds.length];
    for (int start : switchesWithHosts) {
      for (int sw = start; sw != SwitchGraph.NO_SWITCH && !isUsed[sw]; sw = next(sw, lid)) {
        isUsed[sw] = true;
      }
    }
    for (int sw = 0; sw < rounds.length; sw++) {
      if (changes(sw, lid)) {
        rounds[sw][lid] = (byte) (changesFrom(sw, lid) + (isUsed[sw] ? 0 : LATE));
        roundsInUse.set(rounds[sw][lid]);
      }
    }
  }

  /** How many entries change along a new route. A plug-in's may never end. */
  private int changesFrom(int start, int lid) {
    int changes = 0;
    for (int sw = start, hops = 1;
        sw != SwitchGraph.NO_SWITCH && hops < LATE;
        sw = next(sw, lid), hops++) {
      changes += changes(sw, lid) ? 1 : 0;
    }
    return changes;
  }

  private boolean changes(int sw, int lid) {
    return held.get(sw).port(lid) != wanted.port(sw, lid);
  }

  private int next(int sw, int lid) {
    int port = wanted.port(sw, lid);
    return port > graph.portCount(sw) ? SwitchGraph.NO_SWITCH : graph.peer(sw, port);
  }
}
