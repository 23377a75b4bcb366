package dev.weft.management.event;

import java.util.function.Consumer;

/** Follows long work. */
public interface Progress {
  int UNKNOWN_TOTAL = -1;
  Progress NONE = (stage, done, total) -> {};

  /** Is told that {@code done} of a stage's {@code total} items have been begun. */
  void report(String stage, int done, int total);

  /** Wraps a stage's job so that it reports now and then. */
  default <T> Consumer<T> counting(String stage, int total, Consumer<T> job) {
    int step = total == UNKNOWN_TOTAL ? 256 : Math.max(16, total / 100);
    int[] done = {0};
    return item -> {
      if (done[0]++ % step == 0) {
        report(stage, done[0] - 1, total);
      }
      job.accept(item);
    };
  }
}
