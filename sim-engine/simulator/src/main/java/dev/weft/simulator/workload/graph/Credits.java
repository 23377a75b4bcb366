package dev.weft.simulator.workload.graph;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Keeps one sequence of a rank from running too far ahead of another. */
final class Credits {
  private int left;
  private @Nullable Runnable waiting;

  Credits(int count) {
    left = count;
  }

  Work take() {
    return (rank, done) -> {
      if (--left < 0) {
        waiting = done;
      } else {
        done.run();
      }
    };
  }

  Work give() {
    return (rank, done) -> {
      if (++left == 0) {
        requireNonNull(waiting).run();
      }
      done.run();
    };
  }
}
