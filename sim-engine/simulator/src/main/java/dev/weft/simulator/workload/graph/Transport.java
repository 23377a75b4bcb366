package dev.weft.simulator.workload.graph;

/**
 * Carries out the transfers and delays of a graph. It calls back later, never at once, and not at
 * all after a failure.
 */
public interface Transport {
  /** Transfers from one rank to another arrive in order. {@code sent} frees the sender to go on. */
  void transfer(int from, int to, long bytes, Runnable sent, Runnable arrived);

  void compute(int rank, long durationPs, Runnable done);
}
