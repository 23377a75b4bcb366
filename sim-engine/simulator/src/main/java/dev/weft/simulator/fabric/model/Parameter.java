package dev.weft.simulator.fabric.model;

import static dev.weft.simulator.kernel.Picos.MICROSECOND;
import static dev.weft.simulator.kernel.Picos.MILLISECOND;
import static dev.weft.simulator.kernel.Picos.NANOSECOND;

/**
 * One figure of the model. Times are in picoseconds. The manual's page on the model has the source
 * of each default.
 */
public enum Parameter {
  /** From software's post to the wire, and again from the wire to software. */
  HOST_LATENCY(750 * NANOSECOND, 0),
  /** Messages a second on one queue pair. */
  MESSAGE_RATE(2_850_000, Double.POSITIVE_INFINITY),
  /** How long a queue pair is silent after each message. */
  MESSAGE_GAP(100 * NANOSECOND, 0),
  /** The same after each response to a read. */
  READ_GAP(230 * NANOSECOND, 0),
  /** The payload in Mb/s that a port can fetch from memory, and store there. */
  HOST_BANDWIDTH(Double.POSITIVE_INFINITY),
  ADAPTER_LATENCY(100 * NANOSECOND),
  COMPLETION_TIME(125 * NANOSECOND),
  /** In Mb/s, from one GPU to the others of its host. With 0 it follows the adapter's rate. */
  GPU_LINK_BANDWIDTH(0),
  GPU_LINK_LATENCY(1_250 * NANOSECOND, 0),
  /** How long a rank takes to begin a collective. */
  LAUNCH_TIME(8 * MICROSECOND, 0),
  /** What a job's library adds to each transfer between hosts. */
  TRANSFER_TIME(5_500 * NANOSECOND, 0),
  SWITCH_LATENCY(425 * NANOSECOND, 100 * NANOSECOND),
  /** In bytes, for each lane of an input. With 0 it follows the link. */
  BUFFER_SIZE(0),
  /** The least time that a port polls. The most is twice that. */
  TRAINING_TIME(10 * MILLISECOND),
  AGENT_TIME(20 * MICROSECOND),
  MAD_TIME(2 * MICROSECOND),
  /** The least time between two traps, however short the subnet's timeout. */
  TRAP_INTERVAL(10 * MILLISECOND),
  /** Multiplies the time that a manager takes to compute routes. */
  ROUTING_SLOWDOWN(1),
  /** In metres. */
  CABLE_LENGTH(5),
  BIT_ERROR_RATE(0),
  BOOT_TIME(100 * MILLISECOND);

  final double calibrated;
  final double ideal;

  Parameter(double always) {
    this(always, always);
  }

  Parameter(double calibrated, double ideal) {
    this.calibrated = calibrated;
    this.ideal = ideal;
  }
}
