/**
 * The times and limits of devices and cables. {@link dev.weft.simulator.fabric.model.Parameter}
 * lists them with their defaults, and {@link dev.weft.simulator.fabric.model.FabricModel} gives
 * those of each node and link.
 */
package dev.weft.simulator.fabric.model;
