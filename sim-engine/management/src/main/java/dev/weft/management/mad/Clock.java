package dev.weft.management.mad;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** Time as management logic knows it: simulated or real. Every callback runs on its one thread. */
public interface Clock {
  /** The time since this clock started. */
  long nowNs();

  void schedule(long delayNs, Runnable task);

  /**
   * Does a long computation on other threads, so that MADs are still answered meanwhile.
   *
   * @param simulatedNs how long it takes in simulation, whatever the speed of the machine
   * @param work must touch nothing that the management thread may change
   */
  <T> void compute(long simulatedNs, Supplier<T> work, Consumer<T> then);
}
