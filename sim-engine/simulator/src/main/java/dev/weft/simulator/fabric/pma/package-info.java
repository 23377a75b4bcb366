/**
 * The performance management agent (PMA), which reads and clears a port's counters. See {@link
 * dev.weft.simulator.fabric.pma.Pma}.
 */
package dev.weft.simulator.fabric.pma;
