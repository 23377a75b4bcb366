package dev.weft.passthrough.process;

import dev.weft.passthrough.Errno;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Runs a command as a child that gets this process's signals, and returns its exit status. */
public final class ChildProcess {
  // A shell's statuses.
  private static final int CANNOT_RUN = 126;
  private static final int NOT_FOUND = 127;

  private ChildProcess() {}

  /** Starts the command, does {@code meanwhile}, and waits for its end. */
  public static int run(
      ProcessBuilder command, Consumer<String> complain, Consumer<Process> meanwhile) {
    // Signals that come while it is being started wait for it.
    CompletableFuture<Process> started = new CompletableFuture<>();
    SignalRelay relay = new SignalRelay((name, number) -> signal(started.join(), name, number));
    try (relay) {
      Process process = command.start();
      try {
        started.complete(process);
        meanwhile.accept(process);
        return process.onExit().join().exitValue();
      } finally {
        process.destroy();
      }
    } catch (IOException e) {
      int errno = startError(command);
      String cause = errno == 0 ? e.getMessage() : Posix.LIBC.strerror(errno);
      complain.accept("cannot run " + command.command().get(0) + ": " + cause);
      return errno == Errno.ENOENT ? NOT_FOUND : CANNOT_RUN;
    }
  }

  private static void signal(Process process, String name, int number) {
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

  /** jnr-ffi cannot load where it finds no folder to unpack its own library in. */
  private static int startError(ProcessBuilder command) {
    try {
      return Posix.startError(command);
    } catch (LinkageError noNativeCalls) {
      return 0;
    }
  }
}
