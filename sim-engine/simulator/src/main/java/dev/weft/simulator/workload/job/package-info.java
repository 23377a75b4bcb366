/**
 * Jobs of ranks on hosts, such as the collectives of a GPU cluster. A {@link
 * dev.weft.simulator.workload.job.Job} says what is to run. {@code JobRun} runs it, and {@code
 * HostTransport} moves its data within and between hosts.
 */
package dev.weft.simulator.workload.job;
