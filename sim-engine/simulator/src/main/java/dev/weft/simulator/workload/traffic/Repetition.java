package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.kernel.Picos;

/**
 * How often each flow sends its bytes. It stops at whichever limit it meets first.
 *
 * @param durationNs for how long it posts new messages
 * @param isPingPong whether each message waits for the answer to the one before
 */
public record Repetition(long messages, long durationNs, boolean isPingPong) {
  public static final long UNLIMITED = Long.MAX_VALUE;

  public boolean isTimed() {
    return durationNs != UNLIMITED;
  }

  /** Whether a flow that has posted so many messages in this time posts another. */
  boolean allows(long posted, long elapsedPs) {
    return posted < messages && elapsedPs / Picos.NANOSECOND < durationNs;
  }
}
