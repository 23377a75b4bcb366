package dev.weft.simulator.fabric.device;

import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.kernel.Picos;

/** How long things take in the model. These are round figures, not any product's. */
public final class Timing {
  /** Nothing gets from one device to another, or to software, in less. */
  public static final long HOP_PS = DataPlane.HOP_PS;

  /** An agent is firmware, and serves one SMP at a time. */
  public static final long AGENT_PS = 20 * Picos.MICROSECOND;

  /** Software on an end port takes in one MAD at a time. */
  public static final long SOFTWARE_PS = 2 * Picos.MICROSECOND;

  /** A port polls for a random time between these two before it offers to train. */
  public static final long MIN_TRAINING_PS = 10 * Picos.MILLISECOND;

  public static final long MAX_TRAINING_PS = 20 * Picos.MILLISECOND;

  /** However short the subnet's timeout, a port leaves this long between traps. */
  public static final long MIN_TRAP_INTERVAL_PS = 10 * Picos.MILLISECOND;

  private Timing() {}
}
