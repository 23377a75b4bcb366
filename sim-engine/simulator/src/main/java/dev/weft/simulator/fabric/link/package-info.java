/**
 * The link layer of data packets: virtual lanes, credits, VL arbitration and credit deadlocks.
 *
 * <p>Start at {@link dev.weft.simulator.fabric.link.LinkLayer}, which is one port's transmitter.
 * {@code TickStepper} explains how the ports of a device group are run in batches.
 */
package dev.weft.simulator.fabric.link;
