package dev.weft.passthrough.process;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;

/** While this is open, signals go on to another process instead of ending this one. */
final class SignalRelay implements AutoCloseable {
  /** With Linux's numbers. The JVM keeps QUIT and USR2 for itself. */
  private static final Map<String, Integer> SIGNALS =
      Map.of("HUP", 1, "INT", 2, "USR1", 10, "TERM", 15);

  private final CompletableFuture<Process> target = new CompletableFuture<>();
  private final Map<String, Object> previous = new HashMap<>();

  SignalRelay() {
    SIGNALS.forEach(
        (name, number) -> previous.put(name, Signals.register(name, () -> relay(name, number))));
  }

  /** Names the process, which also gets the signals that came while it was being started. */
  void passTo(Process process) {
    target.complete(process);
  }

  @Override
  public void close() {
    previous.forEach(Signals::unregister);
  }

  private void relay(String name, int number) {
    Process process = target.join();
    try {
      // A terminal sends Ctrl-C to the child too, which must not get it twice.
      if (process.isAlive() && !(name.equals("INT") && Posix.isInForeground())) {
        Posix.LIBC.kill((int) process.pid(), number);
      }
    } catch (LinkageError noNativeCalls) {
      // Java itself can send only SIGTERM, which stands in for the signals that mean the same.
      if (!name.equals("USR1")) {
        process.destroy();
      }
    }
  }
}
