/**
 * What the ranks of a job do: a graph of transfers and delays, which is unfolded as it runs. Start
 * at {@link dev.weft.simulator.workload.graph.Work}. {@link
 * dev.weft.simulator.workload.graph.Collective} makes the graphs of collectives, and a {@link
 * dev.weft.simulator.workload.graph.Transport} carries them out.
 */
package dev.weft.simulator.workload.graph;
