package dev.weft.cli.console;

import dev.weft.cli.output.Json;
import dev.weft.cli.output.Terminal;
import dev.weft.session.SessionObserver;
import dev.weft.session.scenario.console.ConsoleOperator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The timeline of {@code serve}, written as it happens with the time of day. */
public final class ServeLog {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);

  /** {@code result} is the answer to a question of the console. */
  public record Line(
      String time, String kind, String source, String text, @Nullable Object result) {}

  private final Terminal terminal;
  private final boolean asJson;
  private boolean hasFailed;

  public ServeLog(Terminal terminal, boolean asJson) {
    this.terminal = terminal;
    this.asJson = asJson;
  }

  public SessionObserver observer() {
    return SessionObserver.withoutHistory(
        terminal::warn,
        Optional.of(entry -> write(entry.kind(), entry.source(), entry.text(), null)));
  }

  /** A log that cannot be written is no reason to leave a fabric without its manager. */
  public synchronized void write(String kind, String source, String text, @Nullable Record result) {
    String time = TIME.format(OffsetDateTime.now(ZoneId.systemDefault()));
    try {
      if (asJson) {
        Json.line(new Line(time, kind, source, text, result), terminal.out());
      } else if (result != null) {
        terminal.out().write(text);
      } else {
        terminal.println(source.equals(ConsoleOperator.REPLY) ? text : time + " " + text);
      }
      terminal.out().flush();
    } catch (IOException | UncheckedIOException e) {
      if (!hasFailed) {
        terminal.warn(
            "cannot write the log: " + Objects.requireNonNullElse(e.getCause(), e).getMessage());
      }
      hasFailed = true;
    }
  }
}
