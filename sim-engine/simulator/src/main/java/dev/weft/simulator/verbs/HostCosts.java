package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.fabric.model.Parameters;
import dev.weft.simulator.kernel.Picos;

/**
 * What a host and its adapter add to the times of the wire.
 *
 * @param latencyPs from a post to the wire, and from a read request to its response
 * @param completionPs from the wire to software
 * @param intervalPs the least time from the start of one message of a queue pair to that of the
 *     next
 */
record HostCosts(
    long latencyPs, long completionPs, long intervalPs, long messageGapPs, long readGapPs) {
  static HostCosts of(Parameters host) {
    long latencyPs = host.picos(Parameter.HOST_LATENCY);
    return new HostCosts(
        latencyPs,
        latencyPs + host.picos(Parameter.COMPLETION_TIME),
        Math.round(Picos.SECOND / host.get(Parameter.MESSAGE_RATE)),
        host.picos(Parameter.MESSAGE_GAP),
        host.picos(Parameter.READ_GAP));
  }
}
