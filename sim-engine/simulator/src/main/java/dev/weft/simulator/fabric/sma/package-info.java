/**
 * The subnet management agent (SMA), which answers the SMPs that reach a device. Start at {@link
 * dev.weft.simulator.fabric.sma.Sma}, which lists a handler for each attribute.
 */
package dev.weft.simulator.fabric.sma;
