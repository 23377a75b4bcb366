/**
 * The times and limits of devices and cables. {@link dev.weft.simulator.fabric.model.Parameter}
 * lists them with their defaults, and {@link dev.weft.simulator.fabric.model.FabricModel} gives
 * those of each node and link.
 *
 * <h2>Adding a parameter</h2>
 *
 * <ol>
 *   <li>Add a constant to {@code Parameter}, with its calibrated and its ideal value.
 *   <li>Give it a key in {@code ModelKeys.ALL}, and read it once from {@code Device.parameters}, as
 *       {@code HostCosts} does.
 *   <li>Check it against arithmetic in {@code ModelTest}, and give its source in the manual's page
 *       on the model.
 * </ol>
 */
package dev.weft.simulator.fabric.model;
