package dev.weft.passthrough.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** While this is open, signals go on to another process instead of ending this one. */
final class SignalRelay implements AutoCloseable {
  /** The JVM keeps QUIT and USR2 for itself. */
  private static final List<String> SIGNALS = List.of("HUP", "INT", "TERM", "USR1");

  // Fields of /proc/self/stat, counted from the one after the program's name.
  private static final int PROCESS_GROUP = 2;
  private static final int FOREGROUND_GROUP = 5;

  private final CompletableFuture<Process> target = new CompletableFuture<>();
  private final Map<String, Object> previous = new HashMap<>();

  SignalRelay() {
    SIGNALS.forEach(
        name -> previous.put(name, Signals.install(name, Signals.handler(() -> relay(name)))));
  }

  /** Names the process, which also gets the signals that came while it was being started. */
  void passTo(Process process) {
    target.complete(process);
  }

  @Override
  public void close() {
    previous.forEach(Signals::install);
  }

  private void relay(String signal) {
    Process process = target.join();
    try {
      // A terminal sends Ctrl-C to both of us, and a second one would not be the same as one.
      if (process.isAlive() && !(signal.equals("INT") && isInForeground())) {
        new ProcessBuilder("/bin/sh", "-c", "kill -s " + signal + " " + process.pid()).start();
      }
    } catch (IOException e) {
      process.destroy();
    }
  }

  private static boolean isInForeground() throws IOException {
    String stat = Files.readString(Path.of("/proc/self/stat"));
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return fields[PROCESS_GROUP].equals(fields[FOREGROUND_GROUP]);
  }
}
