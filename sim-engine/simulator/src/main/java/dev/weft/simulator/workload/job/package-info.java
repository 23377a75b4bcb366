/**
 * Jobs of ranks on hosts, such as the collectives of a GPU cluster. A {@link
 * dev.weft.simulator.workload.job.Job} says what is to run. {@code JobRun} runs it, and {@code
 * HostTransport} moves its data within and between hosts.
 *
 * <h2>One job</h2>
 *
 * <ol>
 *   <li>{@code StartJob}: The step's keys become a {@code Job}: a placement, and rounds of {@code
 *       Phase}s.
 *   <li>{@code JobRun}, {@code PhaseRun}: Each rank gets its {@code Work}: sends, receives and
 *       delays, in turn or together. A part is made only when it starts.
 *   <li>{@code Collective}: It gives a rank its part of a ring or a tree. {@code RankGroup} lays
 *       the channels along the rails.
 *   <li>{@code GoalRun}: For a GOAL file it takes the place of {@code PhaseRun}, and matches
 *       messages as MPI does.
 *   <li>{@code Rank}: It matches each transfer that arrives with a receive.
 *   <li>{@code HostTransport}: A transfer within a host is a timer. Any other goes to {@code
 *       LastingFlows}, which keeps a queue pair for each pair of ports.
 * </ol>
 *
 * <p>The patterns {@code allreduce} and {@code all-to-all} run the same graphs, with a flow for
 * each transfer.
 */
package dev.weft.simulator.workload.job;
