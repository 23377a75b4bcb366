package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * Finds the traffic of a pruned {@link TablesUnderRepair} from that of a whole subnet of which it
 * is a part. Pruning only takes routes away, so only those are followed, which are few beside the
 * ones that stay.
 */
final class LoadWithdrawal {
  private final TablesUnderRepair whole;
  private final TablesUnderRepair pruned;
  private final ChannelLoads traffic;
  private final int[] hostLids;

  private LoadWithdrawal(ChannelLoads traffic, TablesUnderRepair pruned) {
    whole = traffic.draft();
    this.traffic = traffic.copy();
    hostLids = whole.channels.baseLidsOfHosts();
    this.pruned = pruned;
  }

  /** {@code ofWhole} is left as it is. */
  static ChannelLoads run(ChannelLoads ofWhole, TablesUnderRepair pruned) {
    LoadWithdrawal withdrawal = new LoadWithdrawal(ofWhole, pruned);
    Arrays.stream(withdrawal.whole.channels.leaves).forEach(withdrawal::withdrawLostHostsOf);
    Arrays.stream(withdrawal.hostLids).forEach(withdrawal::withdrawCutRoutesTo);
    return withdrawal.traffic.carriedTo(pruned);
  }

  private void withdrawLostHostsOf(int leaf) {
    int now = whole.layout.numberIn(pruned.layout, leaf);
    int staying = now == SwitchGraph.NO_SWITCH ? 0 : pruned.channels.hosts[now];
    int gone = whole.channels.hosts[leaf] - staying;
    if (gone > 0) {
      traffic.add(leaf, hostLids, -gone);
    }
  }

  private void withdrawCutRoutesTo(int lid) {
    boolean isGone = pruned.layout.home(lid) == SwitchGraph.NO_SWITCH;
    IntList switches = isGone ? IntList.of(pruned.channels.leaves) : pruned.changedAt(lid);
    for (int i = 0; i < switches.size(); i++) {
      int sw = switches.getInt(i);
      if (pruned.channels.hosts[sw] > 0) {
        traffic.add(pruned.former[sw], lid, -pruned.channels.hosts[sw]);
      }
    }
  }
}
