package dev.weft.management.routing;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * Puts new links to use. For each LID, the offer of a way over one spreads outwards from its ends,
 * as far as switches take it. A switch does if its route gets no longer and the load more even, or,
 * where no host's route passes, if it gets shorter.
 */
final class NewLinks {
  private final TablesUnderRepair draft;
  private final ChannelIndex channels;
  private final ChannelLoads traffic;

  /** By channel. */
  private final boolean[] isNew;

  /** The switches that have a new link. */
  private final IntArrayList ends = new IntArrayList();

  /** By switch: whether its route to the current LID crosses a new link. */
  private final boolean[] offers;

  private final IntArrayFIFOQueue asked = new IntArrayFIFOQueue();
  private final IntArrayList choices = new IntArrayList();

  NewLinks(TablesUnderRepair draft, ChannelLoads traffic, IdentifiedGraph older) {
    this.draft = draft;
    this.traffic = traffic;
    channels = draft.channels;
    isNew = new boolean[channels.count()];
    offers = new boolean[channels.switchCount];
    for (int sw = 0; sw < channels.switchCount; sw++) {
      IntList ports = draft.layout.linksNotIn(older, sw);
      for (int port : ports) {
        isNew[channels.leaving(sw, port)] = true;
      }
      if (!ports.isEmpty()) {
        ends.add(sw);
      }
    }
  }

  void offer(int lid, boolean carriesTraffic) {
    Arrays.fill(offers, false);
    ends.forEach(asked::enqueue);
    while (!asked.isEmpty()) {
      int sw = asked.dequeueInt();
      if (!offers[sw]
          && sw != draft.layout.home(lid)
          && draft.isRouted(sw, lid)
          && (isOffered(draft.exit(sw, lid)) || diverts(sw, lid, carriesTraffic))) {
        offers[sw] = true;
        askNeighbours(sw, lid);
      }
    }
  }

  private void askNeighbours(int via, int lid) {
    int hops = draft.hops(via, lid);
    for (int c = channels.first[via]; c < channels.first[via + 1]; c++) {
      if (!offers[channels.target[c]] && draft.hops(channels.target[c], lid) > hops) {
        asked.enqueue(channels.target[c]);
      }
    }
  }

  private boolean isOffered(int channel) {
    return isNew[channel] || offers[channels.target[channel]];
  }

  private boolean diverts(int sw, int lid, boolean carriesTraffic) {
    int hops = draft.hops(sw, lid);
    findChoices(sw, lid, hops);
    if (choices.isEmpty()) {
      return false;
    }
    int exit = draft.exit(sw, lid);
    int routes = carriesTraffic ? routesThrough(sw, lid) : 0;
    traffic.add(sw, lid, -routes);
    if (routes == 0) {
      choices.removeIf(c -> draft.hops(channels.target[c], lid) + 1 == hops);
    } else {
      // An idle link is so cheap that it would pay for a hot spot further on.
      long peak = traffic.peak(exit, lid);
      choices.removeIf(c -> traffic.peak(c, lid) > peak);
      choices.add(0, exit);
    }
    int best = choices.isEmpty() ? exit : traffic.cheapest(choices, lid, Math.max(1, routes));
    draft.send(lid, best);
    traffic.add(sw, lid, routes);
    return best != exit;
  }

  private void findChoices(int sw, int lid, int mostHops) {
    choices.clear();
    boolean mayClimb = !draft.mustDescend(sw, lid);
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      if (isOffered(c)
          && (mayClimb || draft.leadsDown[c])
          && draft.continues(c, lid)
          && draft.hops(channels.target[c], lid) < mostHops) {
        choices.add(c);
      }
    }
  }

  private int routesThrough(int via, int lid) {
    int routes = 0;
    IntArrayList upstream = IntArrayList.of(via);
    while (!upstream.isEmpty()) {
      int sw = upstream.popInt();
      routes += channels.hosts[sw];
      for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
        if (draft.arrivesBy(c, lid)) {
          upstream.push(channels.target[c]);
        }
      }
    }
    return routes;
  }
}
