package dev.weft.simulator.kernel;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how many shards run: one while there is little work, and more while there is much. Each
 * device sees its entries in the same order either way, so the choice changes no result.
 */
final class Dispatcher {
  /** With less work than this in a window, a shard would spend its time waiting for the rest. */
  private static final int ENTRIES_FOR_A_SHARD = 96;

  private static final int ENTRIES_BETWEEN_REVIEWS = 1 << 12;
  private static final int WINDOWS_BETWEEN_REVIEWS = 256;
  private static final long LONGEST_BACKOFF = 1L << 26;

  private final Shard whole;
  private final DeviceGroups groups;
  final long windowPs;
  private @Nullable ShardGroup parallel;
  boolean alwaysShares;
  long sharedWindows;
  private long reviewedWindows;
  private long reviewedEntries;
  private long reviewedPs;

  /** Entries to run alone before trying threads again. It doubles after each useless try. */
  private long backoff = ENTRIES_BETWEEN_REVIEWS;

  private long nextTry = backoff;

  Dispatcher(Shard whole, DeviceGroups groups, long windowPs) {
    this.whole = whole;
    this.groups = groups;
    this.windowPs = windowPs;
  }

  /** Runs until software says that it is done. Afterwards one shard holds everything again. */
  void runUntil(BooleanSupplier isDone) {
    try {
      while (!isDone.getAsBoolean()) {
        if (!(parallel == null ? stepAlone() : stepTogether(parallel))) {
          throw new IllegalStateException("the simulation ran out of events in mid-command");
        }
      }
    } finally {
      merge();
    }
  }

  private boolean stepAlone() {
    if (whole.work >= nextTry || alwaysShares) {
      long windows = 1 + (whole.nowPs - reviewedPs) / windowPs;
      int size = sizeFor((whole.work - reviewedEntries) / windows);
      reviewAloneAfter(ENTRIES_BETWEEN_REVIEWS);
      if (size > 1) {
        split(size);
        return true;
      }
    }
    return whole.step(Shard.NEVER);
  }

  private boolean stepTogether(ShardGroup shards) {
    long windows = shards.windows() - reviewedWindows;
    if (windows < WINDOWS_BETWEEN_REVIEWS) {
      return shards.step();
    }
    long entriesPerWindow = (shards.work() - reviewedEntries) / windows;
    reviewedWindows = shards.windows();
    reviewedEntries = shards.work();
    // The load must halve or double, or one near a threshold would regroup all the time.
    if (sizeFor(2 * entriesPerWindow) < shards.size()
        || sizeFor(entriesPerWindow / 2) > shards.size()) {
      boolean wasBrief = reviewedWindows <= 2 * WINDOWS_BETWEEN_REVIEWS;
      backoff = wasBrief ? Math.min(2 * backoff, LONGEST_BACKOFF) : ENTRIES_BETWEEN_REVIEWS;
      merge();
    }
    return true;
  }

  private int sizeFor(long entriesPerWindow) {
    return alwaysShares
        ? groups.count()
        : (int) Math.min(groups.count(), entriesPerWindow / ENTRIES_FOR_A_SHARD);
  }

  private void split(int size) {
    parallel = new ShardGroup(groups, size, windowPs);
    reviewedWindows = 0;
    reviewedEntries = 0;
  }

  private void merge() {
    if (parallel != null) {
      parallel.close();
      sharedWindows += parallel.windows();
      parallel = null;
      groups.regroup(List.of(whole), whole);
      reviewAloneAfter(backoff);
    }
  }

  private void reviewAloneAfter(long entries) {
    reviewedEntries = whole.work;
    reviewedPs = whole.nowPs;
    nextTry = whole.work + entries;
  }
}
