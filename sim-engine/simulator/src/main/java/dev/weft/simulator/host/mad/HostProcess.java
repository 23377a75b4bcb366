package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A program on a simulated host. Once it is killed, it gets no MAD and none of its timers fires.
 */
public final class HostProcess implements Clock {
  private final MadAgent port;
  private final Clock clock;
  private final List<Runnable> killActions = new ArrayList<>(0);
  private boolean isAlive = true;

  public HostProcess(MadAgent port, Clock clock) {
    this.port = port;
    this.clock = clock;
  }

  public MadAgent port() {
    return port;
  }

  public void kill() {
    isAlive = false;
    port.close();
    killActions.forEach(action -> clock.schedule(0, action));
    killActions.clear();
  }

  public boolean isAlive() {
    return isAlive;
  }

  /** Names something to run just after it is killed, for those who wait on it and live on. */
  public void onKill(Runnable action) {
    killActions.add(action);
  }

  @Override
  public long nowNs() {
    return clock.nowNs();
  }

  @Override
  public void schedule(long delayNs, Runnable task) {
    clock.schedule(delayNs, () -> ifAlive(task));
  }

  @Override
  public <T> void compute(long simulatedNs, Supplier<T> work, Consumer<T> then) {
    clock.compute(simulatedNs, work, result -> ifAlive(() -> then.accept(result)));
  }

  private void ifAlive(Runnable task) {
    if (isAlive) {
      task.run();
    }
  }
}
