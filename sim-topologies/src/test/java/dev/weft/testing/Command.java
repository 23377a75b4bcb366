package dev.weft.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs a program to its end and captures what it prints. */
public final class Command {
  /** How a program ended. */
  public record Result(List<String> command, int status, String out, String err) {
    /** Returns standard output, or fails the test unless the status is 0. */
    public String outOrFail() {
      if (status != 0) {
        throw new AssertionError(command + " exited with " + status + "\n" + out + err);
      }
      return out;
    }
  }

  private final ProcessBuilder builder;
  private String input = "";
  private Duration timeout = Duration.ofMinutes(5);

  private Command(List<String> words) {
    builder = new ProcessBuilder(words);
  }

  /** Takes the program and its arguments as strings, paths or numbers. */
  public static Command of(Object... words) {
    return new Command(Stream.of(words).map(String::valueOf).toList());
  }

  /** The words that run a class of this class path in a JVM of its own. */
  public static List<Object> jvm(Class<?> main, Object... arguments) {
    return Stream.<Object>concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()),
            Stream.of(arguments))
        .toList();
  }

  public Command in(Path directory) {
    builder.directory(directory.toFile());
    return this;
  }

  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Command input(String text) {
    input = text;
    return this;
  }

  /** Sets how long the program may take before it is killed and the test fails. */
  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Starts a program that stays up, with both its outputs in one log. */
  public Daemon start() throws IOException {
    return new Daemon(builder);
  }

  public Result run() {
    try (Scratch scratch = new Scratch()) {
      // Files, unlike pipes, never fill up and need no threads to drain them.
      Path out = scratch.path().resolve("out");
      Path err = scratch.path().resolve("err");
      builder.redirectInput(Files.writeString(scratch.path().resolve("in"), input).toFile());
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      if (!endsInTime(process)) {
        throw new AssertionError(
            builder.command() + " did not end within " + timeout + "\n" + text(out) + text(err));
      }
      return new Result(builder.command(), process.exitValue(), text(out), text(err));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean endsInTime(Process process) {
    try {
      return process.waitFor(timeout.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("Interrupted while running " + builder.command(), e);
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        descendants.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
