package dev.weft.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A program that runs beside a test, and ends with it. */
public final class Daemon implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration POLL = Duration.ofMillis(10);

  private final Scratch scratch = new Scratch();
  private final Path log = scratch.path().resolve("log");
  private final Process process;
  private int read;

  Daemon(ProcessBuilder builder) throws IOException {
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  public String log() throws IOException {
    return Command.text(log);
  }

  /** Waits for text to be printed, after whatever was last waited for. */
  public void await(String text) throws IOException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      boolean isLastLook = !process.isAlive() || Instant.now().isAfter(deadline);
      int found = log().indexOf(text, read);
      if (found >= 0) {
        read = found + text.length();
        return;
      }
      if (isLastLook) {
        throw new AssertionError("'" + text + "' was not printed\n" + log());
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  /** Types a line on its standard input. */
  public void type(String line) throws IOException {
    process.outputWriter().append(line).append('\n').flush();
  }

  /** Waits for it to end by itself, and returns the exit status. */
  public int awaitEnd() throws IOException {
    if (process
        .onExit()
        .completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .join()
        .isAlive()) {
      throw new AssertionError("it did not end\n" + log());
    }
    return process.exitValue();
  }

  public long pid() {
    return process.pid();
  }

  /** Sends SIGTERM, and returns the exit status. */
  public int terminate() {
    process.destroy();
    return process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    scratch.close();
  }
}
