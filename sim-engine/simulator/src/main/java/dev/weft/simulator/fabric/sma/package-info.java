/**
 * The subnet management agent (SMA), which answers the SMPs that reach a device. Start at {@link
 * dev.weft.simulator.fabric.sma.Sma}, which lists a handler for each attribute.
 *
 * <h2>Adding an attribute</h2>
 *
 * <ol>
 *   <li>Add its id and name to {@code Attribute}.
 *   <li>Declare its fields once, as {@code SwitchInfo} does. {@code WireLayoutTest} fails until it
 *       compares them with libibmad's.
 *   <li>Write an {@code AttributeHandler} like {@code SwitchInfoHandler}, and {@code serve} it in
 *       the constructor of {@code Sma}.
 *   <li>Test it with {@code Lab.get} and {@code Lab.set}, as {@code SmaTest} does. Management reads
 *       it with {@code SmpClient.get}.
 * </ol>
 */
package dev.weft.simulator.fabric.sma;
