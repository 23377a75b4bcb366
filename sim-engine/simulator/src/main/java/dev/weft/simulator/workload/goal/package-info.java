/**
 * Work that is spelt out operation by operation, as a GOAL file gives it. A {@link
 * dev.weft.simulator.workload.goal.GoalSchedule} holds the operations. {@code GoalRun} carries them
 * out, first on the {@code InstantNetwork} to find what is wrong with them, and then in a job.
 */
package dev.weft.simulator.workload.goal;
