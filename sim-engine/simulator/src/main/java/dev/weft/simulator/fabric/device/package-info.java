/**
 * Simulated switches and adapters: the port state machine, forwarding, key checks, traps and
 * injected MAD faults.
 *
 * <p>Start at {@link dev.weft.simulator.fabric.device.Device} and {@link
 * dev.weft.simulator.fabric.device.Port}. {@code SmpRouter} forwards SMPs, and {@code DataRouter}
 * all other packets.
 */
package dev.weft.simulator.fabric.device;
