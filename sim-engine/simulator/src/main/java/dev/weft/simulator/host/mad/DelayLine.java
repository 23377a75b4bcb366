package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Clock;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Timers of one length. They fall due in the order set, so only the first need be in the calendar,
 * which then stays small however many connections there are.
 */
public final class DelayLine {
  private record Timer(long dueNs, Runnable task) {}

  private final Clock clock;
  private final long delayNs;
  private final Queue<Timer> timers = new ArrayDeque<>(0);

  public DelayLine(Clock clock, long delayNs) {
    this.clock = clock;
    this.delayNs = delayNs;
  }

  public void add(Runnable task) {
    timers.add(new Timer(clock.nowNs() + delayNs, task));
    if (timers.size() == 1) {
      clock.schedule(delayNs, this::fire);
    }
  }

  /**
   * The timer is removed only after its task has run, so that {@link #add} does not schedule twice.
   */
  private void fire() {
    assert timers.element().dueNs <= clock.nowNs() : "a timer fired early";
    timers.element().task.run();
    timers.remove();
    if (!timers.isEmpty()) {
      clock.schedule(Math.max(0, timers.element().dueNs - clock.nowNs()), this::fire);
    }
  }
}
