/**
 * Synthetic traffic and its figures. Start at {@link dev.weft.simulator.workload.traffic.Traffic}.
 * Each step is a {@code TrafficStep}, whose {@link
 * dev.weft.simulator.workload.traffic.TrafficPattern} launches {@code Flow}s.
 */
package dev.weft.simulator.workload.traffic;
