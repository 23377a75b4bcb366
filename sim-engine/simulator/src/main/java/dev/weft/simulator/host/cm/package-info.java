/**
 * How a host gets paths and connections: its SA client and its CM. Start at {@link
 * dev.weft.simulator.host.cm.ConnectionManager}. The CM's state machine is in {@link
 * dev.weft.simulator.host.cm.CmConnection}.
 */
package dev.weft.simulator.host.cm;
