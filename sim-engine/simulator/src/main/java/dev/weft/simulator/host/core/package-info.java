/**
 * What a driver or a workload is given: a {@link dev.weft.simulator.host.core.HostPort} for each
 * port that it uses, and the {@link dev.weft.simulator.host.core.HostContext} for time and events.
 */
package dev.weft.simulator.host.core;
