package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;

/** Empties the entries of a {@link TablesUnderRepair} whose routes are broken or illegal. */
final class RoutePruning {
  private final TablesUnderRepair draft;
  private final ChannelIndex channels;
  private final IdentifiedGraph older;
  private final IntPredicate isWanted;
  private final IntArrayList emptied = new IntArrayList();

  private RoutePruning(TablesUnderRepair draft, IdentifiedGraph older, IntPredicate isWanted) {
    this.isWanted = isWanted;
    this.draft = draft;
    this.older = older;
    channels = draft.channels;
  }

  /** The routes to LIDs that are not wanted may stay as they are, however broken. */
  static void run(TablesUnderRepair draft, RoutedGraph base, IntPredicate isWanted) {
    IdentifiedGraph older = base.layout();
    Ranking olderRanking = base.tables().ranking().orElseThrow();
    RoutePruning pruning = new RoutePruning(draft, older, isWanted);
    pruning.updateDestinations();
    older.withLinksNotIn(draft.layout).forEach(pruning::cutAtLostLinks);
    if (!draft.ranking.keepsOrderOf(olderRanking, draft.former)) {
      draft
          .channels
          .switches()
          .filter(sw -> pruning.hasTurnedLinks(sw, olderRanking))
          .forEach(pruning::cutAtIllegalTurns);
    }
  }

  private void updateDestinations() {
    for (int lid : older.lidsNotIn(draft.layout)) {
      for (int sw = 0; sw < channels.switchCount && lid < draft.length(); sw++) {
        draft.set(sw, lid, Lft.NO_ROUTE);
      }
    }
    for (Destination to : draft.layout.graph.destinations()) {
      for (int offset = 0; offset < to.lidCount(); offset++) {
        draft.set(to.home(), to.lid() + offset, to.port());
      }
    }
  }

  private void cutAtLostLinks(int former) {
    int sw = older.numberIn(draft.layout, former);
    if (sw == SwitchGraph.NO_SWITCH) {
      return;
    }
    for (int port : older.linksNotIn(draft.layout, former)) {
      for (int lid = 0; lid <= channels.topLid(); lid++) {
        if (draft.port(sw, lid) == port && draft.layout.home(lid) != sw) {
          cut(sw, lid);
        }
      }
    }
  }

  /** Whether a neighbour that was below a switch is above it now, or the other way round. */
  private boolean hasTurnedLinks(int sw, Ranking olderRanking) {
    int former = draft.former[sw];
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      int neighbour = draft.former[channels.target[c]];
      if (former != SwitchGraph.NO_SWITCH
          && neighbour != SwitchGraph.NO_SWITCH
          && draft.leadsDown[c] != (olderRanking.rank[former] < olderRanking.rank[neighbour])) {
        return true;
      }
    }
    return false;
  }

  private void cutAtIllegalTurns(int sw) {
    for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
      if (!draft.leadsDown[c]) {
        for (int lid = 0; lid <= channels.topLid(); lid++) {
          if (draft.arrivesBy(c, lid) && !draft.descends(sw, lid)) {
            cut(channels.target[c], lid);
          }
        }
      }
    }
  }

  /** Empties an entry, and those of all the switches whose routes lead through it. */
  private void cut(int at, int lid) {
    if (isWanted.test(lid)) {
      draft.focus(lid, () -> cutFrom(at, lid));
    }
  }

  private void cutFrom(int at, int lid) {
    draft.set(at, lid, Lft.NO_ROUTE);
    emptied.push(at);
    while (!emptied.isEmpty()) {
      int sw = emptied.popInt();
      for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
        if (draft.arrivesBy(c, lid)) {
          draft.set(channels.target[c], lid, Lft.NO_ROUTE);
          emptied.push(channels.target[c]);
        }
      }
    }
  }
}
