package dev.weft.management.routing;

import dev.weft.management.mad.smp.Lft;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.function.IntBinaryOperator;

/**
 * Fills the empty entries of a {@link TablesUnderRepair}, one LID at a time, with the shortest
 * legal ways to the routes that are left. Among those a switch keeps the port that it had if it
 * can, and otherwise takes the least loaded. The work grows with the number of empty entries, not
 * with the fabric.
 */
final class Detours {
  private final TablesUnderRepair draft;
  private final ChannelIndex channels;
  private final ChannelLoads traffic;
  private final IntBinaryOperator formerPort;
  private final LongHeapPriorityQueue nearest = new LongHeapPriorityQueue();
  private final IntArrayList choices = new IntArrayList();

  /** By switch: the length of its route or of the best on offer; 0 until that is needed. */
  private final int[] hops;

  /** By switch: whether it may still choose another port. */
  private final boolean[] isOpen;

  private int lid;
  private boolean carriesTraffic;

  /** {@code formerPort} gives, for a switch and a LID, the port that costs no change. */
  Detours(TablesUnderRepair draft, ChannelLoads traffic, IntBinaryOperator formerPort) {
    this.draft = draft;
    this.traffic = traffic;
    this.formerPort = formerPort;
    channels = draft.channels;
    hops = new int[channels.switchCount];
    isOpen = new boolean[channels.switchCount];
  }

  /** Routes a LID from some switches, which must be all that have a path to it but no route. */
  void fill(int lid, boolean carriesTraffic, IntArrayList switches) {
    this.lid = lid;
    this.carriesTraffic = carriesTraffic;
    draft.focus(lid, () -> fill(switches));
  }

  private void fill(IntArrayList switches) {
    if (!connect(switches)) {
      switches.forEach(sw -> draft.set(sw, lid, Lft.NO_ROUTE));
      openDescent(switches);
      switches.removeIf(sw -> draft.isRouted(sw, lid));
      connect(switches);
    }
    if (carriesTraffic) {
      switches.forEach(this::settleRoutesFrom);
    }
    switches.forEach(sw -> isOpen[sw] = false);
  }

  /** Gives routes to switches, nearest first, and returns whether all of them got one. */
  private boolean connect(IntArrayList switches) {
    Arrays.fill(hops, 0);
    switches.forEach(this::findNearestRoute);
    int connected = 0;
    while (!nearest.isEmpty()) {
      int sw = (int) nearest.dequeueLong();
      if (!draft.isRouted(sw, lid)) {
        choose(sw);
        offerToNeighbours(sw);
        connected++;
      }
    }
    return connected == switches.size();
  }

  private void findNearestRoute(int sw) {
    int least = ChannelIndex.UNREACHABLE;
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      if (draft.continues(c, lid)) {
        least = Math.min(least, hopsBy(c));
      }
    }
    hops[sw] = least;
    isOpen[sw] = false;
    if (least != ChannelIndex.UNREACHABLE) {
      nearest.enqueue(IntSorting.keyed(least, sw));
    }
  }

  private void offerToNeighbours(int via) {
    for (int c = channels.first[via]; c < channels.first[via + 1]; c++) {
      int sw = channels.target[c];
      if (hops[sw] > hops[via] + 1
          && !draft.isRouted(sw, lid)
          && draft.continues(channels.reverse[c], lid)) {
        hops[sw] = hops[via] + 1;
        nearest.enqueue(IntSorting.keyed(hops[sw], sw));
      }
    }
  }

  private void choose(int sw) {
    int former = channels.leavingIfAny(sw, formerPort.applyAsInt(sw, lid));
    if (former >= 0 && isAmongShortest(sw, former)) {
      draft.send(lid, former);
      return;
    }
    findChoices(sw, true);
    draft.send(lid, carriesTraffic ? traffic.cheapest(choices, lid, 1) : nextInTurn(sw));
    isOpen[sw] = true;
  }

  /** The choice after that of the LID before, so that the LIDs of one port take different paths. */
  private int nextInTurn(int sw) {
    for (int i = 0; i < choices.size(); i++) {
      if (channels.port[choices.getInt(i)] > draft.port(sw, lid - 1)) {
        return choices.getInt(i);
      }
    }
    return choices.getInt(0);
  }

  /** Chooses again on the way from a leaf, as only now are the routes of other leaves counted. */
  private void settleRoutesFrom(int leaf) {
    int routes = channels.hosts[leaf];
    for (int sw = leaf;
        routes > 0 && sw != draft.layout.home(lid);
        sw = channels.target[draft.exit(sw, lid)]) {
      if (isOpen[sw]) {
        isOpen[sw] = false;
        findChoices(sw, !draft.mustDescend(sw, lid));
        draft.send(lid, traffic.cheapest(choices, lid, routes));
      }
    }
    traffic.add(leaf, lid, routes);
  }

  private void findChoices(int sw, boolean mayClimb) {
    choices.clear();
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      if ((mayClimb || draft.leadsDown[c]) && isAmongShortest(sw, c)) {
        choices.add(c);
      }
    }
  }

  private boolean isAmongShortest(int sw, int channel) {
    return draft.continues(channel, lid) && hopsBy(channel) == hops[sw];
  }

  private int hopsBy(int channel) {
    int next = channels.target[channel];
    if (hops[next] == 0) {
      hops[next] = draft.hops(next, lid);
    }
    return hops[next] + 1;
  }

  /**
   * Any switch can climb to the top one, so if some are stranded, the top one is too, and is the
   * highest of them. Once it has a way down, none is.
   */
  private void openDescent(IntArrayList switches) {
    int top = Collections.min(switches, Comparator.comparingInt(sw -> draft.ranking.rank[sw]));
    if (carriesTraffic) {
      traffic.addHost(lid, -1);
    }
    DownwardPath.open(draft, top, lid);
    if (carriesTraffic) {
      traffic.addHost(lid, 1);
    }
  }
}
