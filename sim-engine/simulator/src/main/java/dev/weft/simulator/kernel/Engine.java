package dev.weft.simulator.kernel;

import dev.weft.management.ring.Inbox;
import dev.weft.management.ring.WorkOutcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The thread that runs a simulation. Commands and workers' results reach it through one ring.
 * Simulated time moves only during a command, so no result depends on the timing of other threads.
 */
public final class Engine implements AutoCloseable {
  /** Rings between shards grow with the square of their number. */
  static final int MAX_SHARDS = 32;

  private static final long LIVE_POLL_PS = 5 * Picos.MILLISECOND;

  private final Shard shard = new Shard();
  private final DeviceGroups groups;
  private final Dispatcher dispatcher;
  private final Inbox inbox = new Inbox();
  private final Queue<Runnable> commands = new ArrayDeque<>();
  private final ForkJoinPool workers;
  private boolean closed;
  private boolean isLive;

  /** {@code windowPs} is the least time that anything takes to get from one device to another. */
  public Engine(int threads, long windowPs) {
    groups = new DeviceGroups(Math.min(threads, MAX_SHARDS), shard);
    dispatcher = new Dispatcher(shard, groups, windowPs);
    workers = new ForkJoinPool(threads);
    Thread thread = new Thread(this::serve, "weft-engine");
    thread.setDaemon(true);
    thread.start();
  }

  public long windowPs() {
    return dispatcher.windowPs;
  }

  /** How many groups the devices may be shared among. */
  public int deviceGroups() {
    return groups.count();
  }

  /** The scheduler of a device in one of the {@link #deviceGroups}. */
  public Scheduler newScheduler(int group) {
    return new Scheduler(groups, Objects.checkIndex(group, deviceGroups()));
  }

  /** A scheduler for software that runs on no device. */
  public Scheduler newSoftwareScheduler() {
    return new Scheduler(groups, groups.software());
  }

  /** Uses every thread however little there is to do, which is slower and must change nothing. */
  public void shareAlways(boolean isOn) {
    dispatcher.alwaysShares = isOn;
  }

  /** How many windows several threads have run together. */
  public long sharedWindows() {
    return dispatcher.sharedWindows;
  }

  /**
   * Starts a command on the engine's thread, and runs entries until software gives its result to
   * the consumer that it was handed. Blocks meanwhile, and rethrows whatever went wrong there.
   */
  public <T> T perform(Consumer<Consumer<T>> command) {
    WorkOutcome<T> outcome = new WorkOutcome<>(() -> runUntilDone(command));
    Semaphore ended = new Semaphore(0);
    Runnable task =
        () -> {
          outcome.reach();
          ended.release();
        };
    inbox.post(() -> commands.add(task));
    ended.acquireUninterruptibly();
    return outcome.get();
  }

  /** Hands a task to the engine's thread, which in a live run does it between two entries. */
  public void post(Runnable task) {
    inbox.post(task);
  }

  /** Runs in step with the wall clock until the input, made on the engine's thread, ends it. */
  public void runLive(Supplier<LiveInput> connect) {
    perform(
        done -> {
          LiveInput outside = connect.get();
          inbox.onPost(outside::wake);
          isLive = true;
          try {
            Pacer.run(shard, inbox, outside);
          } finally {
            isLive = false;
            inbox.onPost(() -> {});
          }
          done.accept(outside);
        });
  }

  /**
   * Hands work to other threads, and its result to {@code then} after a simulated delay. If the
   * result is not in by then, time stands still for it, unless the run is live.
   */
  public <T> void compute(Scheduler scheduler, long delayPs, Supplier<T> work, Consumer<T> then) {
    WorkOutcome<T> outcome = new WorkOutcome<>(work);
    CompletableFuture<WorkOutcome<T>> arrived = new CompletableFuture<>();
    workers.execute(outcome.reachThen(inbox, () -> arrived.complete(outcome)));
    scheduler.software(delayPs, () -> collect(scheduler, arrived, then));
  }

  @Override
  public void close() {
    inbox.post(() -> closed = true);
    workers.shutdown();
  }

  private <T> void collect(
      Scheduler scheduler, CompletableFuture<WorkOutcome<T>> arrived, Consumer<T> then) {
    if (isLive && !arrived.isDone()) {
      scheduler.software(LIVE_POLL_PS, () -> collect(scheduler, arrived, then));
      return;
    }
    while (!arrived.isDone()) {
      inbox.awaitAndDrain();
    }
    then.accept(arrived.join().get());
  }

  private void serve() {
    while (!closed) {
      inbox.awaitAndDrain();
      while (!commands.isEmpty()) {
        commands.remove().run();
      }
    }
  }

  private <T> T runUntilDone(Consumer<Consumer<T>> command) {
    List<T> result = new ArrayList<>(1);
    command.accept(result::add);
    dispatcher.runUntil(() -> !result.isEmpty());
    return result.get(0);
  }
}
