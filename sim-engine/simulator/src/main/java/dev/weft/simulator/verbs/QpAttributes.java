package dev.weft.simulator.verbs;

import dev.weft.simulator.kernel.Picos;

/**
 * What one end of a reliable connection needs to know.
 *
 * @param firstSent the sequence number of its first request
 * @param firstReceived that of the far end's
 */
public record QpAttributes(
    AddressVector route,
    int remoteQp,
    long firstSent,
    long firstReceived,
    RetryPolicy retryPolicy) {
  /** How many reads a requester has under way at most. */
  public static final int MOST_READS = 16;

  /**
   * How long a requester waits for progress, and how often in a row it tries again.
   *
   * @param timeoutCode as 4.096 µs × 2^n, from 1 to 31
   */
  public record RetryPolicy(int timeoutCode, int retries) {
    /** 67 ms and seven retries, as in perftest. */
    public static final RetryPolicy DEFAULT = new RetryPolicy(14, 7);

    public long timeoutPs() {
      return (4_096 * Picos.NANOSECOND) << timeoutCode;
    }
  }
}
