package dev.weft.passthrough.umad;

import com.lmax.disruptor.util.DaemonThreadFactory;
import dev.weft.management.mad.Clock;
import dev.weft.management.ring.Inbox;
import dev.weft.management.ring.WorkOutcome;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Real time. Timers and results reach the management thread by its ring, as MADs do. */
final class WallClock implements Clock, AutoCloseable {
  private final Inbox inbox;
  private final ForkJoinPool workers;
  private final ScheduledExecutorService timers =
      Executors.newSingleThreadScheduledExecutor(DaemonThreadFactory.INSTANCE);
  private final long startNs = System.nanoTime();

  WallClock(Inbox inbox, int workerThreads) {
    this.inbox = inbox;
    workers = new ForkJoinPool(workerThreads);
  }

  @Override
  public long nowNs() {
    return System.nanoTime() - startNs;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Posting does not fail.
  public void schedule(long delayNs, Runnable task) {
    timers.schedule(() -> inbox.post(task), delayNs, TimeUnit.NANOSECONDS);
  }

  @Override
  public <T> void compute(long simulatedNs, Supplier<T> work, Consumer<T> then) {
    WorkOutcome<T> outcome = new WorkOutcome<>(work);
    workers.execute(outcome.reachThen(inbox, () -> then.accept(outcome.get())));
  }

  @Override
  public void close() {
    timers.shutdownNow();
    workers.shutdown();
  }
}
