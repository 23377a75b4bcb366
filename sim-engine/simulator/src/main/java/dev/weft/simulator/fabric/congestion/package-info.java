/**
 * What switches and adapters hold for congestion control, and how an adapter slows a flow down.
 *
 * <p>Start at {@link dev.weft.simulator.fabric.congestion.CongestionRegisters}. A switch's ports
 * mark packets by their {@code CongestionMarker}s, and queue pairs answer the marks.
 */
package dev.weft.simulator.fabric.congestion;
