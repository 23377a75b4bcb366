package dev.weft.simulator.workload.io;

/**
 * A time in which a stream had I/O outstanding, and none ended.
 *
 * @param hasResumed false if it ended in a failure, or has not ended
 * @param text every cause that was seen, in words
 */
public record IoPause(
    String host,
    String volume,
    long startNs,
    long durationNs,
    boolean hasResumed,
    Cause cause,
    String text) {
  /** Of several, the first is the pause's. */
  public enum Cause {
    PATH_LOST,
    CONTROLLER_FAILOVER,
    TRANSPORT_RETRIES,
    ARRAY_LIMIT,
    NO_ANSWER
  }
}
