package dev.weft.cli.output;

import dev.weft.management.event.Progress;
import dev.weft.session.SessionObserver;
import dev.weft.topology.text.Words;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. Work that is over in a moment never shows it. */
public final class ProgressDisplay implements Progress, AutoCloseable {
  private static final long QUIET_NS = TimeUnit.MILLISECONDS.toNanos(400);
  private static final int MAX_COLUMNS = 72;

  private final Terminal terminal;
  private final int columns;
  private final long startNs = System.nanoTime();
  private @Nullable ProgressBar bar;

  public ProgressDisplay(Terminal terminal) {
    this.terminal = terminal;
    columns = Math.min(terminal.progressColumns() - 1, MAX_COLUMNS);
  }

  @Override
  public synchronized void report(String stage, int done, int total) {
    if (columns <= 0 || System.nanoTime() - startNs < QUIET_NS) {
      return;
    }
    if (bar != null && !bar.getTaskName().equals(stage)) {
      close();
    }
    if (bar == null) {
      ProgressBarBuilder builder = new ProgressBarBuilder();
      if (total == UNKNOWN_TOTAL) {
        builder.setRenderer(
            (state, room) ->
                state.getCurrent() == 0 ? stage : stage + " " + Words.number(state.getCurrent()));
      }
      bar =
          builder
              .setTaskName(stage)
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(100)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, columns))
              .continuousUpdate()
              .hideEta()
              .clearDisplayOnFinish()
              .build();
    }
    bar.stepTo(done);
  }

  /** Shows a session's progress here. A warning takes the bar off the screen. */
  public SessionObserver observer() {
    return observer(false);
  }

  /** The same. With {@code suggestsFast}, traffic that will take minutes is told of early. */
  public SessionObserver observer(boolean suggestsFast) {
    Consumer<String> warn =
        warning -> {
          close();
          terminal.warn(warning);
        };
    Progress shown = columns > 0 ? this : Progress.NONE;
    return SessionObserver.withHistory(
        warn, suggestsFast ? new LongRunNotice(shown, warn, System::nanoTime) : shown);
  }

  /** Takes the bar off the screen. */
  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
