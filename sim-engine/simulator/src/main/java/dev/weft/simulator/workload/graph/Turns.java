package dev.weft.simulator.workload.graph;

import java.util.function.IntFunction;

/**
 * Starts each part when the one before has ended. Parts that end at once do not deepen the stack.
 */
final class Turns implements Runnable {
  private final Rank rank;
  private final int count;
  private final IntFunction<Work> part;
  private final Runnable done;
  private int started;
  private int ended = -1;
  private boolean isStarting;

  Turns(Rank rank, int count, IntFunction<Work> part, Runnable done) {
    this.rank = rank;
    this.count = count;
    this.part = part;
    this.done = done;
  }

  /** Is run once to begin, and then at the end of each part. */
  @Override
  public void run() {
    ended++;
    if (isStarting) {
      return;
    }
    isStarting = true;
    while (ended == started && started < count) {
      part.apply(started++).start(rank, this);
    }
    isStarting = false;
    if (ended == count) {
      done.run();
    }
  }
}
