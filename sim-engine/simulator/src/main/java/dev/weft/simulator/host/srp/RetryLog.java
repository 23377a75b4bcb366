package dev.weft.simulator.host.srp;

import java.util.HashSet;
import java.util.Set;

/** When one end of the channels between two ports last had to send packets again. */
public final class RetryLog {
  private final Set<Object> stalled = new HashSet<>(0);
  private long lastNs = Long.MIN_VALUE;

  public void begin(Object channel) {
    stalled.add(channel);
  }

  /** For a channel that has got through, or has closed. */
  public void end(Object channel, long nowNs) {
    if (stalled.remove(channel)) {
      lastNs = nowNs;
    }
  }

  public boolean hasRetriedAfter(long timeNs) {
    return !stalled.isEmpty() || lastNs > timeNs;
  }
}
