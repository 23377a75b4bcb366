package dev.weft.management.routing;

import dev.weft.management.graph.SwitchGraph;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds the traffic of a pruned {@link TablesUnderRepair} from that of a whole subnet of which it
 * is a part. Pruning only takes routes away, so only those are followed, which are few beside the
 * ones that stay.
 */
final class LoadWithdrawal {
  private final TablesUnderRepair whole;
  private final TablesUnderRepair pruned;
  private final ChannelLoads traffic;
  private final BitSet hostLids;

  private LoadWithdrawal(ChannelLoads traffic, BitSet hostLids, TablesUnderRepair pruned) {
    whole = traffic.draft();
    this.traffic = traffic.copy();
    this.hostLids = hostLids;
    this.pruned = pruned;
  }

  /** {@code hostLids} are those that {@code ofWhole} counts, which is left as it is. */
  static ChannelLoads run(ChannelLoads ofWhole, BitSet hostLids, TablesUnderRepair pruned) {
    LoadWithdrawal withdrawal = new LoadWithdrawal(ofWhole, hostLids, pruned);
    Arrays.stream(withdrawal.whole.channels.leaves).forEach(withdrawal::withdrawFrom);
    return withdrawal.traffic.carriedTo(pruned);
  }

  private void withdrawFrom(int leaf) {
    int now = whole.layout.numberIn(pruned.layout, leaf);
    int staying = now == SwitchGraph.NO_SWITCH ? 0 : pruned.channels.hosts[now];
    int gone = whole.channels.hosts[leaf] - staying;
    if (gone > 0) {
      hostLids.stream().forEach(lid -> traffic.add(leaf, lid, -gone));
    }
    if (staying == 0) {
      return;
    }
    byte[] before = whole.table(leaf);
    byte[] after = pruned.table(now);
    for (int lid = nextChange(before, after, 0);
        lid < before.length;
        lid = nextChange(before, after, lid + 1)) {
      if (hostLids.get(lid)) {
        traffic.add(leaf, lid, -staying);
      }
    }
  }

  /** A table that has lost its highest LIDs is shorter, and all that it lacks has changed. */
  private static int nextChange(byte[] before, byte[] after, int from) {
    if (from >= after.length) {
      return from;
    }
    int alike = Arrays.mismatch(before, from, after.length, after, from, after.length);
    return alike < 0 ? after.length : from + alike;
  }
}
