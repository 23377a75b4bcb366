package dev.weft.management.sm;

import dev.weft.management.discovery.SmpClient;
import java.util.concurrent.TimeUnit;

/**
 * Decides when a master reads back all that it has written. A Set that was held up or doubled, be
 * it ours or an earlier master's, can arrive after a newer one and undo it, and no trap tells of
 * that.
 */
final class ReadBackTimer {
  /** A packet may stay in a switch for about a second, and rarely does so in more than one. */
  private static final long LINGERING_NS = TimeUnit.SECONDS.toNanos(4);

  private static final long NEVER = Long.MAX_VALUE;

  private final SmpClient smp;
  private long writes;
  private long mishaps;
  private long lastLightSweepNs;
  private long lingeringEndsNs;
  private long dueNs = NEVER;
  private boolean isRequested;

  ReadBackTimer(SmpClient smp) {
    this.smp = smp;
  }

  /** Asks for a read-back, because Sets may have gone astray without any sign. */
  void request() {
    isRequested = true;
  }

  /** Call it at each periodic light sweep. It returns true once for each read-back. */
  boolean isDue(long nowNs) {
    boolean isDue = nowNs >= dueNs;
    if (isDue) {
      dueNs = NEVER;
      lastLightSweepNs = nowNs;
    }
    if (smp.writes() != writes) {
      lingeringEndsNs = nowNs + LINGERING_NS;
    }
    boolean metLingeringSets =
        smp.transactions().mishaps() != mishaps && lastLightSweepNs < lingeringEndsNs;
    if (isRequested || metLingeringSets) {
      dueNs = nowNs + LINGERING_NS;
    }
    lastLightSweepNs = nowNs;
    writes = smp.writes();
    mishaps = smp.transactions().mishaps();
    isRequested = false;
    return isDue;
  }
}
