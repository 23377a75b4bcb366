package dev.weft.simulator.verbs;

import dev.weft.simulator.kernel.Scheduler;

/** Counts each payload that reaches a queue pair once, on the device's own thread. */
public interface PayloadMeter {
  PayloadMeter NONE = (at, sourceLid, bytes, latencyPs) -> {};

  /** {@code latencyPs} runs from the packet's first byte leaving to its last arriving. */
  void delivered(Scheduler at, int sourceLid, int bytes, long latencyPs);
}
