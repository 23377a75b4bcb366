package dev.weft.management.routing;

import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;

/**
 * Makes a way down from the top switch to a LID, where the routes that are left all climb. This is
 * where a repair moves routes that work. Making a switch descend breaks no route through it.
 */
final class DownwardPath {
  private DownwardPath() {}

  /** Takes the way that moves the fewest routes, and of those the shortest. */
  static void open(TablesUnderRepair draft, int top, int lid) {
    ChannelIndex channels = draft.channels;
    int[] cost = new int[channels.switchCount];
    int[] reachedBy = new int[channels.switchCount];
    Arrays.fill(cost, ChannelIndex.UNREACHABLE);
    cost[top] = 0;
    LongHeapPriorityQueue cheapest = new LongHeapPriorityQueue();
    int sw = top;
    while (!draft.descends(sw, lid)) {
      int next = cost[sw] + (draft.isRouted(sw, lid) ? channels.switchCount : 1);
      for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
        int below = channels.target[c];
        if (draft.leadsDown[c] && next < cost[below]) {
          cost[below] = next;
          reachedBy[below] = c;
          cheapest.enqueue(IntSorting.keyed(next, below));
        }
      }
      sw = (int) cheapest.dequeueLong();
    }
    for (; sw != top; sw = channels.source(reachedBy[sw])) {
      draft.send(lid, reachedBy[sw]);
    }
  }
}
