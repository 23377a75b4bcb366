package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.figures.Distribution;
import java.util.OptionalInt;

/**
 * How some traffic has fared.
 *
 * @param started the flows that have begun, which those behind a failed one may never do
 * @param messages those that have completed at their senders, and datagrams that have arrived
 * @param packets those with payload that their receivers took, each counted once
 * @param lostBytes those of datagrams that were sent and did not arrive
 * @param durationNs from its start until the last packet arrived or the last flow failed
 * @param loweredMtu the least to which a link cut the payload of its packets, if one did
 * @param latencyNs of packets, from the first byte leaving to the last arriving
 * @param completionNs of flows, from their start to the last acknowledgement or their failure
 * @param flowKbps of flows, what they delivered over that time
 * @param pingPongNs of the messages of ping-pongs, as software sees them
 */
public record FlowFigures(
    String name,
    long flows,
    long started,
    long completed,
    long failed,
    long messages,
    long packets,
    long bytes,
    long lostBytes,
    long durationNs,
    long retransmissions,
    long longestGapNs,
    OptionalInt loweredMtu,
    Distribution.Summary latencyNs,
    Distribution.Summary completionNs,
    Distribution.Summary flowKbps,
    Distribution.Summary pingPongNs) {

  /** The payload of all flows together. */
  public double gbps() {
    return durationNs == 0 ? 0 : (double) bytes * Byte.SIZE / (double) durationNs;
  }

  public long messagesPerSecond() {
    return durationNs == 0 ? 0 : Math.round(1e9 * (double) messages / (double) durationNs);
  }

  public long notStarted() {
    return flows - started;
  }
}
