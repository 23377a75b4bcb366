package dev.weft.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.session.scenario.console.ConsoleLine;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;

/** Splits a stream into numbered lines as they come, and refuses those that cannot be commands. */
final class ConsoleLines {
  private static final int MAX_CHARACTERS = 65_536;

  private final Reader in;
  private final String source;
  private int number;
  private boolean hasEnded;

  ConsoleLines(InputStream in, String source) {
    // It reads CR and CRLF as LF.
    this.in = new LineNumberReader(new InputStreamReader(in, UTF_8));
    this.source = source;
  }

  boolean hasEnded() {
    return hasEnded;
  }

  /** Waits for a line. One that is refused is skipped whole, so the next call reads the next. */
  ConsoleLine next() throws IOException {
    Location location = new Location(source, ++number);
    StringBuilder text = new StringBuilder();
    int c = in.read();
    for (; c >= 0 && c != '\n'; c = in.read()) {
      if (c == 0 && number == 1) {
        hasEnded = true;
        throw new InputException(
            Location.of(source), "this is binary, not text; save UTF-16 text as UTF-8");
      }
      if (text.length() <= MAX_CHARACTERS && !(c == '\uFEFF' && text.isEmpty())) {
        text.append((char) c);
      }
    }
    hasEnded = c < 0;
    if (text.length() > MAX_CHARACTERS) {
      throw new InputException(location, "the line is longer than the limit of 65,536 characters");
    }
    return new ConsoleLine(text.toString(), location);
  }
}
