package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/** The requests of one agent that may still be answered. It sets no timer. */
final class PendingRequests {
  private static final int FEW = 64;

  private final Clock clock;

  /** An absent request reads as one that timed out at 0. */
  private final Long2LongMap deadlinesNs = new Long2LongOpenHashMap();

  private int purgeAtSize = FEW;

  PendingRequests(Clock clock) {
    this.clock = clock;
  }

  /** Returns false, and changes nothing, if a request with its class and id is pending. */
  boolean add(Mad request, long timeoutNs) {
    long nowNs = clock.nowNs();
    long key = key(request);
    long earlierNs = deadlinesNs.put(key, nowNs + timeoutNs);
    if (earlierNs > nowNs) {
      deadlinesNs.put(key, earlierNs);
      return false;
    }
    if (deadlinesNs.size() > purgeAtSize) {
      deadlinesNs.values().removeIf((long deadlineNs) -> deadlineNs <= nowNs);
      purgeAtSize = FEW + 2 * deadlinesNs.size();
    }
    return true;
  }

  /** Ends the request that this answers, and tells whether it was pending. */
  boolean complete(Mad response) {
    return deadlinesNs.remove(key(response)) > clock.nowNs();
  }

  private static long key(Mad mad) {
    return ((long) mad.get(Mad.CLASS) << Integer.SIZE)
        | Integer.toUnsignedLong(mad.get(Mad.TRANSACTION_ID));
  }
}
