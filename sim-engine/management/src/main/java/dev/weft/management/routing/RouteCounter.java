package dev.weft.management.routing;

import dev.weft.management.mad.smp.Lft;
import java.util.Arrays;

/**
 * Counts the routes from all hosts to some others on each channel. It takes the routes to a batch
 * of hosts through a switch together, as reading along a table is faster than across the tables.
 */
final class RouteCounter {
  /** A set of the hosts of a batch is a {@code long}. */
  private static final int BATCH = Long.SIZE;

  private final TablesUnderRepair draft;
  private final ChannelIndex channels;
  private final long[] load;

  /** By switch: how many hosts' routes start there. */
  private final int[] senders;

  private final int[] lids = new int[BATCH];

  /** By switch: the hosts of the batch that are at it. */
  private final long[] arrived;

  /** By switch: the hosts that routes have been followed this far for. */
  private final long[] pending;

  /** By switch, then by host: how many routes those are. */
  private final int[] waiting;

  private RouteCounter(TablesUnderRepair draft, int[] senders) {
    this.senders = senders;
    this.draft = draft;
    channels = draft.channels;
    load = new long[channels.count()];
    arrived = new long[channels.switchCount];
    pending = new long[channels.switchCount];
    waiting = new int[channels.switchCount * BATCH];
  }

  /** By channel: the routes to these LIDs, from so many senders at each switch. */
  static long[] count(TablesUnderRepair draft, int[] senders, int... hostLids) {
    RouteCounter counter = new RouteCounter(draft, senders);
    for (int first = 0; first < hostLids.length; first += BATCH) {
      counter.countBatch(hostLids, first, Math.min(BATCH, hostLids.length - first));
    }
    return counter.load;
  }

  private void countBatch(int[] hostLids, int first, int size) {
    Arrays.fill(arrived, 0);
    for (int host = 0; host < size; host++) {
      lids[host] = hostLids[first + host];
      arrived[draft.layout.home(lids[host])] |= 1L << host;
    }
    for (int leaf : channels.leaves) {
      if (senders[leaf] > 0) {
        forward(leaf, -1L >>> (BATCH - size), senders[leaf]);
      }
    }
    boolean isMoving = true;
    while (isMoving) {
      isMoving = false;
      for (int sw = 0; sw < pending.length; sw++) {
        if (pending[sw] != 0) {
          forward(sw, pending[sw], 0);
          isMoving = true;
        }
      }
    }
  }

  /** Takes the routes that wait at a switch, and so many more to each host, one hop further. */
  private void forward(int sw, long hosts, int starting) {
    pending[sw] = 0;
    for (long rest = hosts; rest != 0; rest &= rest - 1) {
      int host = Long.numberOfTrailingZeros(rest);
      int routes = starting + waiting[sw * BATCH + host];
      waiting[sw * BATCH + host] = 0;
      int port = draft.port(sw, lids[host]);
      if (port != Lft.NO_ROUTE && (arrived[sw] >>> host & 1) == 0) {
        int c = channels.leaving(sw, port);
        int next = channels.target[c];
        load[c] += routes;
        waiting[next * BATCH + host] += routes;
        pending[next] |= 1L << host;
      }
    }
  }
}
