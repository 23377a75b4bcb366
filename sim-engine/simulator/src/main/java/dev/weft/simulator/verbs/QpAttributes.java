package dev.weft.simulator.verbs;

import dev.weft.simulator.kernel.Picos;

/**
 * What one end of a reliable connection needs to know.
 *
 * @param firstSent the sequence number of its first request
 * @param firstReceived that of the far end's
 * @param readDepth how many reads it may have under way
 */
public record QpAttributes(
    AddressVector route,
    int remoteQp,
    long firstSent,
    long firstReceived,
    RetryPolicy retryPolicy,
    int readDepth) {
  /** How many reads an adapter can have under way on a queue pair, in each direction. */
  public static final int MOST_READS = 16;

  public QpAttributes(
      AddressVector route,
      int remoteQp,
      long firstSent,
      long firstReceived,
      RetryPolicy retryPolicy) {
    this(route, remoteQp, firstSent, firstReceived, retryPolicy, MOST_READS);
  }

  /**
   * What it needs to receive, which it may know first. {@code readDepth} is how many of the far
   * end's reads it holds.
   */
  public record Inbound(AddressVector route, int remoteQp, long firstReceived, int readDepth) {}

  /**
   * How long a requester waits for progress, and how often in a row it tries again.
   *
   * @param timeoutCode as 4.096 µs × 2^n, from 1 to 31
   * @param notReadyRetries how often in a row it waits for a receive buffer
   */
  public record RetryPolicy(int timeoutCode, int retries, int notReadyRetries) {
    /** The {@code notReadyRetries} that mean no limit. */
    public static final int FOR_EVER = 7;

    /** 67 ms and seven retries, as in perftest. */
    public static final RetryPolicy DEFAULT = new RetryPolicy(14, 7);

    public RetryPolicy(int timeoutCode, int retries) {
      this(timeoutCode, retries, FOR_EVER);
    }

    /**
     * The code for a timeout of 0, which means for ever. The longest that there is comes near
     * enough.
     */
    public static int finite(int code) {
      return code == 0 ? 31 : code;
    }

    public long timeoutPs() {
      return (4_096 * Picos.NANOSECOND) << timeoutCode;
    }
  }
}
