package dev.weft.cli.output;

import dev.weft.management.event.Progress;
import dev.weft.session.compare.DesignStudy;
import dev.weft.topology.text.Words;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Passes progress on, and says once if the traffic will take minutes to simulate. */
final class LongRunNotice implements Progress {
  /** The first seconds are slower than the rest, while the JVM compiles. */
  private static final Duration WARM_UP = Duration.ofSeconds(2);

  private static final Duration SAMPLE = Duration.ofSeconds(4);
  private static final Duration LONG = Duration.ofMinutes(2);
  private static final long NOT_YET = Long.MIN_VALUE;

  private final Progress next;
  private final Consumer<String> warn;
  private final LongSupplier clockNs;
  private long sampleStartNs = NOT_YET;
  private long startNs;
  private int doneAtStart;
  private boolean hasSpoken;

  LongRunNotice(Progress next, Consumer<String> warn, LongSupplier clockNs) {
    this.next = next;
    this.warn = warn;
    this.clockNs = clockNs;
  }

  @Override
  public synchronized void report(String stage, int done, int total) {
    if (!hasSpoken && DesignStudy.simulatesTraffic(stage)) {
      estimate(done, total);
    }
    next.report(stage, done, total);
  }

  private void estimate(int done, int total) {
    long nowNs = clockNs.getAsLong();
    if (sampleStartNs == NOT_YET || done < doneAtStart) {
      startNs = nowNs;
    }
    if (nowNs - startNs < WARM_UP.toNanos()) {
      sampleStartNs = nowNs;
      doneAtStart = done;
    } else if (nowNs - sampleStartNs >= SAMPLE.toNanos()) {
      int steps = done - doneAtStart;
      Duration left =
          Duration.ofNanos(nowNs - sampleStartNs)
              .multipliedBy(total - done)
              .dividedBy(Math.max(1, steps));
      hasSpoken = left.compareTo(LONG) >= 0;
      if (hasSpoken) {
        warn.accept(
            "this will take %s %s; --fast estimates bulk traffic and jobs far sooner"
                .formatted(steps == 0 ? "more than" : "about", inWords(left)));
      }
    }
  }

  private static String inWords(Duration time) {
    return time.toHours() < 2
        ? Words.count(time.toMinutes(), "minute")
        : Words.count(time.toHours(), "hour");
  }
}
