package dev.weft.simulator.host.ipoib;

import dev.weft.simulator.figures.Distribution;
import java.util.List;

/**
 * How a ping has fared.
 *
 * @param roundTripNs those of the requests that were answered
 * @param longestWaitNs how long the oldest of the others has been waited for
 * @param problems the first few known causes of loss, in words
 */
public record PingFigures(
    String name,
    long sent,
    long answered,
    Distribution.Summary roundTripNs,
    long longestWaitNs,
    List<String> problems) {
  public long lost() {
    return sent - answered;
  }
}
