package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * The stages from one set of tables to another, in which packets between hosts arrive all the
 * while.
 *
 * <p>An entry changes only once the entries after it on its new route have. A packet then follows
 * old entries until it meets a new one, and new ones from there. Entries that no host's new route
 * uses change last, since old routes may still pass there.
 *
 * <p>An entry that is to lead up waits too for the old routes that come down to it. So if both sets
 * of routes obey one ranking, every mixture does, and has no credit loop.
 */
final class TableStages {
  /** The rounds after this one are for entries that change last. */
  private static final int LATE = 64;

  private static final int UNKNOWN = -1;

  private final ChannelIndex channels;
  private final RoutingPlan wanted;
  private final Ranking ranking;

  /** The tables that the switches hold, less what the first stage takes away. */
  private final RoutingPlan held;

  /** By switch and LID: the round in which the entry changes, or 0 if it does not. */
  private final byte[][] rounds;

  private final BitSet roundsInUse = new BitSet();

  private TableStages(ChannelIndex channels, RoutingPlan tables, RoutingPlan wanted) {
    this.channels = channels;
    this.wanted = wanted;
    ranking = wanted.ranking().orElse(Ranking.flat(channels));
    held = new RoutingPlan(channels.switchCount, channels.topLid());
    rounds = new byte[channels.switchCount][channels.topLid() + 1];
    BitSet hostLids = channels.hostLids();
    for (int lid = 0; lid <= channels.topLid(); lid++) {
      copyUnlessForbidden(
          tables, lid, hostLids.get(lid) ? channels.reachedFromHosts(tables, lid) : new BitSet());
      schedule(lid, hostLids.get(lid) ? channels.leaves : new int[0]);
    }
  }

  /** The last stage is the new tables. There is none if they are the old ones. */
  static List<Supplier<RoutingPlan>> between(
      ChannelIndex channels, RoutingPlan held, RoutingPlan wanted) {
    TableStages stages = new TableStages(channels, held, wanted);
    return stages.roundsInUse.stream()
        .<Supplier<RoutingPlan>>mapToObj(round -> () -> stages.after(round))
        .toList();
  }

  private RoutingPlan after(int round) {
    RoutingPlan stage = new RoutingPlan(channels.switchCount, channels.topLid());
    for (int sw = 0; sw < rounds.length; sw++) {
      for (int lid = 0; lid <= channels.topLid(); lid++) {
        stage.set(sw, lid, rounds[sw][lid] <= round ? wanted.port(sw, lid) : held.port(sw, lid));
      }
    }
    return stage;
  }

  /**
   * Another manager's routes from and to switches may turn where the ranking forbids. They go
   * first.
   */
  private void copyUnlessForbidden(RoutingPlan tables, int lid, BitSet carryHosts) {
    for (int sw = 0; sw < rounds.length; sw++) {
      if (carryHosts.get(sw) || !ranking.forbids(channels, tables, sw, lid)) {
        held.set(sw, lid, tables.port(sw, lid));
      } else {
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
    int next = channels.next(wanted, sw, lid);
    int round = next == SwitchGraph.NO_SWITCH ? 0 : settle(next, lid, earliest, settled);
    if (held.port(sw, lid) != wanted.port(sw, lid)) {
      if (next != SwitchGraph.NO_SWITCH && ranking.isAbove(next, sw)) {
        round = Math.max(round, settleDescentsTo(sw, lid, earliest, settled));
      }
      round = Math.min(Math.max(round, earliest) + 1, Byte.MAX_VALUE);
      rounds[sw][lid] = (byte) round;
      roundsInUse.set(round);
    }
    settled[sw] = round;
    return round;
  }

  /** Returns the round from which no old route comes down to a switch. */
  private int settleDescentsTo(int sw, int lid, int earliest, int[] settled) {
    int round = 0;
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      int above = channels.target[c];
      if (ranking.isAbove(above, sw)
          && held.port(above, lid) == channels.port[channels.reverse[c]]) {
        round = Math.max(round, settle(above, lid, earliest, settled));
      }
    }
    return round;
  }
}
