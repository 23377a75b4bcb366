package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.kernel.Scheduler;

/** Counts each payload that reaches a queue pair once, on the device's own thread. */
public interface PayloadMeter {
  PayloadMeter NONE = (at, packet) -> {};

  /** The packet is only lent. */
  void delivered(Scheduler at, DataPacket packet);
}
