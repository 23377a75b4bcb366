package dev.weft.simulator.kernel;

import dev.weft.management.ring.Inbox;

/**
 * Ties a shard's timers to the wall clock. A gap of more than a millisecond between entries is
 * waited out in real time, and anything denser runs as fast as it can, so that a MAD is answered at
 * once. Nothing else in the simulator reads the wall clock.
 */
final class Pacer {
  private static final long SHORT_GAP_PS = Picos.MILLISECOND;
  private static final long LONGEST_SLEEP_PS = 3_600_000 * Picos.MILLISECOND;

  /** So that a busy fabric does not keep the outside waiting. */
  private static final int ENTRIES_IN_A_ROW = 2048;

  private Pacer() {}

  static void run(Shard shard, Inbox inbox, LiveInput outside) {
    long markNs = System.nanoTime();
    do {
      long markPs = shard.nowPs;
      inbox.drain();
      for (int i = 0; i < ENTRIES_IN_A_ROW && shard.gapPs() <= SHORT_GAP_PS; i++) {
        shard.step(Shard.NEVER);
      }
      long gapPs = Math.min(shard.gapPs(), LONGEST_SLEEP_PS);
      outside.await(gapPs <= SHORT_GAP_PS ? 0 : gapPs / Picos.NANOSECOND);
      long nowNs = System.nanoTime();
      long behindPs = markPs + (nowNs - markNs) * Picos.NANOSECOND - shard.nowPs;
      markNs = nowNs;
      shard.idle(Math.max(0, Math.min(behindPs, shard.gapPs())));
    } while (outside.serve());
  }
}
