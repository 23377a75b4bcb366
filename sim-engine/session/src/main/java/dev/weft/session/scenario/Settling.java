package dev.weft.session.scenario;

import dev.weft.simulator.Testbed;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Waits until no work is under way, the managers are done and the timeline is quiet. */
final class Settling {
  /** A trap may be held back for a second, so a fabric that has been quiet for two has settled. */
  private static final long QUIET_NS = TimeUnit.SECONDS.toNanos(2);

  private static final long PATIENCE_NS = TimeUnit.MINUTES.toNanos(2);
  private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(100);

  private Settling() {}

  /** {@code then} gets the reason if the fabric is still restless long after all work has ended. */
  static void await(Testbed testbed, boolean includesTakeover, Consumer<Optional<String>> then) {
    poll(testbed, includesTakeover, testbed.nowNs() + PATIENCE_NS, then);
  }

  private static void poll(
      Testbed testbed, boolean includesTakeover, long deadlineNs, Consumer<Optional<String>> then) {
    boolean areIdle =
        testbed.managers().areIdle() && !(includesTakeover && testbed.managers().awaitsTakeover());
    if (testbed.isBusy()) {
      testbed.after(POLL_NS, () -> await(testbed, includesTakeover, then));
    } else if (areIdle && testbed.nowNs() - testbed.lastEventNs() >= QUIET_NS) {
      then.accept(Optional.empty());
    } else if (testbed.nowNs() >= deadlineNs) {
      then.accept(
          Optional.of(
              "the fabric did not settle in 2 minutes, since "
                  + (areIdle
                      ? "its timeline was never quiet for 2 s"
                      : "a manager kept sweeping")));
    } else {
      testbed.after(POLL_NS, () -> poll(testbed, includesTakeover, deadlineNs, then));
    }
  }
}
