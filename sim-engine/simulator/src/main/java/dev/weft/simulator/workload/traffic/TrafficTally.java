package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.figures.Distribution;
import dev.weft.simulator.kernel.Padded;
import dev.weft.simulator.kernel.Picos;
import java.util.OptionalInt;

/** What some flows have done so far. Tallies add up to the same in any order. */
final class TrafficTally extends Padded {
  private static final int NOT_LOWERED = Integer.MAX_VALUE;

  long flows;
  long started;
  long completed;
  long failed;
  long messages;
  long packets;
  long bytes;
  long lostBytes;

  /** When the last packet arrived or the last flow failed. */
  long endPs;

  long retransmissions;
  long longestGapPs;
  int loweredMtu = NOT_LOWERED;
  final Distribution latencyNs = new Distribution();
  final Distribution completionNs = new Distribution();
  final Distribution flowKbps = new Distribution();
  final Distribution pingPongNs = new Distribution();

  TrafficTally add(TrafficTally other) {
    flows += other.flows;
    started += other.started;
    completed += other.completed;
    failed += other.failed;
    messages += other.messages;
    packets += other.packets;
    bytes += other.bytes;
    lostBytes += other.lostBytes;
    endPs = Math.max(endPs, other.endPs);
    loweredMtu = Math.min(loweredMtu, other.loweredMtu);
    retransmissions += other.retransmissions;
    longestGapPs = Math.max(longestGapPs, other.longestGapPs);
    latencyNs.addAll(other.latencyNs);
    completionNs.addAll(other.completionNs);
    flowKbps.addAll(other.flowKbps);
    pingPongNs.addAll(other.pingPongNs);
    return this;
  }

  FlowFigures figures(String name, long durationPs) {
    return new FlowFigures(
        name,
        flows,
        started,
        completed,
        failed,
        messages,
        packets,
        bytes,
        lostBytes,
        durationPs / Picos.NANOSECOND,
        retransmissions,
        longestGapPs / Picos.NANOSECOND,
        loweredMtu == NOT_LOWERED ? OptionalInt.empty() : OptionalInt.of(loweredMtu),
        latencyNs.summary(),
        completionNs.summary(),
        flowKbps.summary(),
        pingPongNs.summary());
  }
}
