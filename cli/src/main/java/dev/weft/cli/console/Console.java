package dev.weft.cli.console;

import dev.weft.cli.output.Table;
import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.session.Session;
import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.console.ConsoleLine;
import dev.weft.session.scenario.console.ConsoleOperator;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The console of {@code serve}. It hands the fabric one line at a time, from a thread of its own.
 */
public final class Console {
  private static final Pattern SECONDS =
      Pattern.compile("\\s*(\\d{1,6}(?:\\.\\d{1,9})?)\\s*(?:#.*)?");

  private final Session session;
  private final Runnable stop;
  private final ServeLog log;
  private final Terminal terminal;
  private final Set<Path> openFiles = new HashSet<>();
  private boolean hasQuit;
  private volatile boolean hasBadScript;

  public Console(Session session, Runnable stop, ServeLog log, Terminal terminal) {
    this.session = session;
    this.stop = stop;
    this.log = log;
    this.terminal = terminal;
  }

  /** Reads standard input from now on. Its end is not the server's. */
  public void start() {

    // Java 17 cannot tell a terminal on standard input alone, so the launcher does.
    boolean isTyped = Boolean.getBoolean("weft.typed");
    Thread thread = new Thread(() -> read(new BackgroundInput(), "stdin", isTyped), "weft-console");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Whether a line from a pipe or a file was refused. Whoever types one sees that, and tries again.
   */
  public boolean hasBadScript() {
    return hasBadScript;
  }

  /** Carries out lines until they end or one says Quit. */
  public void read(InputStream in, String source, boolean isTyped) {
    ConsoleLines lines = new ConsoleLines(in, source);
    while (!hasQuit && !lines.hasEnded()) {
      try {
        obey(lines.next(), isTyped);
      } catch (InputException e) {
        if (!isTyped) {
          hasBadScript = true;
        }
        terminal.error(String.valueOf(e.getMessage()));
      } catch (IOException e) {
        hasBadScript = true;
        terminal.error(source + ": cannot be read: " + e.getMessage());
        return;
      }
    }
  }

  private void obey(ConsoleLine line, boolean isTyped) {
    if (line.text().startsWith("!")) {
      include(line);
    } else if (line.is("Wait")) {
      pause(line);
    } else if (line.is("Help") || line.is("?")) {
      help();

    } else if (line.is("Quit")) {
      quit(isTyped);
    } else if (!asksNothing(line)) {
      ConsoleQuestion.in(line).ifPresentOrElse(question -> ask(question, line), () -> stage(line));
    }
  }

  private void help() {
    Table table = new Table(0, 1, Table.left(16));
    ConsoleOperator.help().forEach(table::add);
    ConsoleQuestion.ALL.forEach(question -> table.add(question.usage(), question.help()));
    table
        .add("Wait", "seconds before the next line")
        .add("!FILE", "reads lines from a file")
        .add("Quit", "ends the server");
    session.flushEvents();
    Stream.concat(
            table.lines().stream(),
            Stream.of("A step is one YAML mapping, as in: link_down: leaf1:7, for: 2s"))
        .forEach(text -> log.write("console_reply", ConsoleOperator.REPLY, text, null));
  }

  private void ask(ConsoleQuestion question, ConsoleLine line) {
    try {
      ConsoleQuestion.Answer answer = question.answer(line, session);
      session.flushEvents();
      log.write(question.name(), ConsoleOperator.REPLY, answer.text(), answer.result());
    } catch (EnvironmentException portIsSilent) {
      terminal.error(line.location() + ": " + portIsSilent.getMessage());
    }
  }

  /** Nothing is ever staged on real hardware. */
  private void stage(ConsoleLine line) {
    if (!(session instanceof SimulatedSession simulated)) {
      throw line.error(
          Quotes.of(line.name()) + " is for simulation, and cannot be played with --hardware");
    }
    simulated.obey(line);
  }

  /** A script is run for its status, which would be no verdict if expectations were cut off. */
  private void quit(boolean isTyped) {
    hasQuit = true;
    if (!isTyped && session instanceof SimulatedSession simulated) {
      simulated.awaitVerdicts();
    }
    stop.run();
  }

  /** ibsim's scripts may start its network and set its verbosity, for which there is no need. */
  private static boolean asksNothing(ConsoleLine line) {
    return line.text().isEmpty()
        || line.text().startsWith("#")
        || line.is("Start")
        || line.is("Verbose");
  }

  private static void pause(ConsoleLine line) {
    Matcher seconds = SECONDS.matcher(line.arguments());
    if (!seconds.matches()) {
      throw line.error("expected Wait and a number of seconds, below a million");
    }
    long nanos = Math.round(Double.parseDouble(seconds.group(1)) * 1e9);
    new CompletableFuture<Boolean>().completeOnTimeout(true, nanos, TimeUnit.NANOSECONDS).join();
  }

  private void include(ConsoleLine line) {
    String name = line.text().substring(1).strip();
    if (name.isEmpty() || name.contains("\0")) {
      throw line.error("expected a file's name after '!'");
    }
    Path file = Path.of(name).toAbsolutePath();
    if (!openFiles.add(file)) {
      throw line.error(Quotes.of(name) + " includes itself");
    }
    try (InputStream in = new FileInputStream(name)) {
      read(in, name, false);
    } catch (IOException e) {
      throw line.error("cannot read " + e.getMessage());
    } finally {
      openFiles.remove(file);
    }
  }
}
