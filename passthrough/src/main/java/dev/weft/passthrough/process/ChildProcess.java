package dev.weft.passthrough.process;

import dev.weft.passthrough.Errno;
import java.io.IOException;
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
    try (SignalRelay relay = new SignalRelay()) {
      Process process = command.start();
      try {
        relay.passTo(process);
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

  /** jnr-ffi cannot load where it finds no folder to unpack its own library in. */
  private static int startError(ProcessBuilder command) {
    try {
      return Posix.startError(command);
    } catch (LinkageError noNativeCalls) {
      return 0;
    }
  }
}
