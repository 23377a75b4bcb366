package dev.weft.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A running ibsim of a test's own, for the stock tools to take as their fabric. */
public final class Ibsim implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration POLL = Duration.ofMillis(5);
  private static final String PROMPT = "sim> ";

  private final String socketName = "weft-" + UUID.randomUUID().toString().substring(0, 13);
  private final Scratch scratch;
  private final Path log;
  private final Process process;

  /** Ends ibsim if the JVM exits first: with its console closed, it would spin for ever. */
  private final Thread reaper = new Thread(this::kill);

  private int logRead;

  private Ibsim(List<String> command) throws IOException {
    scratch = new Scratch();
    log = directory().resolve("ibsim.log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory().toFile());
    builder.environment().put("IBSIM_SOCKNAME", socketName);
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(reaper);
  }

  /**
   * Starts ibsim on a net file or ibnetdiscover output, and waits until it serves. Large fabrics
   * need the options {@code -N}, {@code -S} and {@code -P} to raise its limits.
   */
  public static Ibsim start(Path netFile, String... options) throws IOException {
    List<String> command = new ArrayList<>(List.of(Peers.tool("ibsim").toString(), "-s"));
    command.addAll(List.of(options));
    command.add(netFile.toAbsolutePath().toString());
    Ibsim ibsim = new Ibsim(command);
    try {
      // The first prompt comes before the sockets are open; an answer comes only after.
      ibsim.readToPrompt();
      ibsim.console("");
      return ibsim;
    } catch (RuntimeException | AssertionError e) {
      ibsim.close();
      throw e;
    }
  }

  /** The working directory of ibsim and its clients, which goes when it is closed. */
  public Path directory() {
    return scratch.path();
  }

  /** Prepares any program to run on the file's first node, or on the one that SIM_HOST names. */
  public Command command(Path program, Object... arguments) {
    return command(Stream.concat(Stream.of(program), Stream.of(arguments)).toList());
  }

  public Command command(List<Object> words) {
    return Command.of(Stream.concat(Stream.of(Peers.tool("ibsim-run")), words.stream()).toArray())
        .in(directory())
        .env("IBSIM_SOCKNAME", socketName)
        .env("OSM_CACHE_DIR", directory())
        .env("OSM_TMP_DIR", directory());
  }

  /** Runs a stock tool, which must succeed, and returns its standard output. */
  public String run(String tool, Object... arguments) {
    return command(Peers.tool(tool), arguments).run().outOrFail();
  }

  /** Lets stock OpenSM bring the subnet up, and leave. */
  public void runOpenSm(Object... options) throws IOException {
    Path smLog = directory().resolve("opensm.log");
    Stream<Object> once = Stream.of("--once", "--erase_log_file", "--log_file", smLog);
    run("opensm", Stream.concat(once, Stream.of(options)).toArray());
    String logged = Command.text(smLog);
    if (!logged.contains("SUBNET UP")) {
      throw new AssertionError("OpenSM did not bring the subnet up\n" + logged);
    }
  }

  /** Carries out one console command, such as {@code Unlink "leaf"[3]}, and returns its output. */
  public String console(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new AssertionError("ibsim has ended\n" + logged(), e);
    }
    return readToPrompt();
  }

  private String readToPrompt() {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (process.isAlive() && Instant.now().isBefore(deadline)) {
      String unread = logged().substring(logRead);
      int prompt = unread.indexOf(PROMPT);
      if (prompt >= 0) {
        logRead += prompt + PROMPT.length();
        return unread.substring(0, prompt);
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    throw new AssertionError("ibsim does not answer\n" + logged());
  }

  private String logged() {
    try {
      return Command.text(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() throws IOException {
    kill();
    Runtime.getRuntime().removeShutdownHook(reaper);
    scratch.close();
  }
}
