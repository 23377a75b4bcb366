package dev.weft.session.scenario;

import dev.weft.simulator.Testbed;
import dev.weft.topology.input.Location;
import java.util.List;
import java.util.function.Consumer;

/** One thing that is due at a time of a scenario. */
public sealed interface ScheduledStep {
  /** The time of what is done before the managers start. */
  long BOOT = Long.MIN_VALUE;

  long atNs();

  /** What one written step does, at times that count from the opening of a gate. */
  record Deferred(Gate gate, List<ScheduledStep> steps, Location location)
      implements ScheduledStep {
    @Override
    public long atNs() {
      return steps.get(0).atNs();
    }
  }

  /** A change to the fabric. */
  record Change(long atNs, StepEvent event, Consumer<Testbed> action) implements ScheduledStep {}

  /** The start of traffic, I/O or pings. */
  record Start(long atNs, StepEvent event, Activity activity, Activity.Starter starter)
      implements ScheduledStep {}

  /**
   * A check that must hold within {@code withinNs} of its time, and then stay true for {@code
   * throughoutNs}. Either may be 0.
   */
  record Expectation(
      long atNs, long withinNs, long throughoutNs, ExpectationCheck check, Location location)
      implements ScheduledStep {}
}
