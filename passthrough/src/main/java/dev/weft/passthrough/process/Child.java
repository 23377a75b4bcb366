package dev.weft.passthrough.process;

import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a command in this process's stead: it gets the signals, and gives the exit status. */
public final class Child {
  // A shell's statuses.
  private static final int CANNOT_RUN = 126;
  private static final int NOT_FOUND = 127;

  private static final Pattern START_FAILURE = Pattern.compile("error(?:=|: )(\\d+),? \\(?([^)]*)");
  private static final String ENOENT = "2";

  private Child() {}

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
      String message = String.valueOf(e.getMessage());
      Matcher failure = START_FAILURE.matcher(message);
      boolean isKnown = failure.find();
      complain.accept(
          isKnown ? "cannot run " + command.command().get(0) + ": " + failure.group(2) : message);
      return isKnown && failure.group(1).equals(ENOENT) ? NOT_FOUND : CANNOT_RUN;
    }
  }
}
