package dev.weft.simulator.workload.goal;

import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.workload.graph.Transport;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** A transport with a clock of its own, on which every message takes the same short time. */
final class InstantNetwork implements Transport {
  private static final double MESSAGE_NS = 1000;

  private record Due(double timeNs, long order, Runnable task) {}

  private final Queue<Due> calendar =
      new PriorityQueue<>(Comparator.comparingDouble(Due::timeNs).thenComparingLong(Due::order));
  private double nowNs;
  private long entries;

  @Override
  public void transfer(int from, int to, long bytes, Runnable sent, Runnable arrived) {
    after(
        MESSAGE_NS,
        () -> {
          arrived.run();
          sent.run();
        });
  }

  @Override
  public void compute(int rank, long durationPs, Runnable done) {
    after((double) durationPs / Picos.NANOSECOND, done);
  }

  /** Returns the time at which nothing was left to do. */
  double runOut() {
    while (!calendar.isEmpty()) {
      Due next = calendar.remove();
      nowNs = next.timeNs;
      next.task.run();
    }
    return nowNs;
  }

  private void after(double delayNs, Runnable task) {
    calendar.add(new Due(nowNs + delayNs, entries++, task));
  }
}
