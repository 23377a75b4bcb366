/**
 * A simulated fabric as a whole. {@link dev.weft.simulator.Simulation} boots it and runs the
 * engine. {@link dev.weft.simulator.Testbed} owns all that is in it: devices, hosts, subnet
 * managers and workloads.
 */
package dev.weft.simulator;
