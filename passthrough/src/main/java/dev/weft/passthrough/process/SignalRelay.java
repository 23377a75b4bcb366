package dev.weft.passthrough.process;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jline.utils.Signals;

/** While this is open, signals go on to someone else instead of ending this process. */
public final class SignalRelay implements AutoCloseable {
  /** With Linux's numbers. The JVM keeps QUIT and USR2 for itself. */
  private static final Map<String, Integer> SIGNALS =
      Map.of("HUP", 1, "INT", 2, "USR1", 10, "TERM", 15);

  private final Map<String, Object> previous = new HashMap<>();

  /** The receiver gets each signal's name and number, on a thread of its own. */
  public SignalRelay(BiConsumer<String, Integer> receiver) {
    SIGNALS.forEach(
        (name, number) ->
            previous.put(name, Signals.register(name, () -> receiver.accept(name, number))));
  }

  @Override
  public void close() {
    previous.forEach(Signals::unregister);
  }
}
