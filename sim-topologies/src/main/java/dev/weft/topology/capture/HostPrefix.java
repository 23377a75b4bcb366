package dev.weft.topology.capture;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Removes the {@code login1: } that pdsh, clush and {@code srun -l} put before each line. */
public final class HostPrefix {
  private final Predicate<String> isOutput;
  private @Nullable String host;

  /** {@code isOutput} recognises the tool's lines. Only a word before one of those is a host. */
  public HostPrefix(Predicate<String> isOutput) {
    this.isOutput = isOutput;
  }

  /** What follows the first word of a stripped line, if a colon ends that word. */
  static Optional<String> behind(String line) {
    int colon = colonOf(line);
    return colon < 0 ? Optional.empty() : Optional.of(line.substring(colon + 1).strip());
  }

  /**
   * A stripped line without its prefix, if it has one.
   *
   * @throws InputException if an earlier line came from another host
   */
  public String strip(String line, Location location) {
    int colon = colonOf(line);
    if (colon < 0) {
      return line;
    }
    String name = line.substring(0, colon);
    String rest = line.substring(colon + 1).strip();
    if (name.equals(host)) {
      return rest;
    }
    if (!isOutput.test(rest)) {
      return line;
    }
    if (host != null) {
      throw location.error(
          "this file holds the output of several hosts, as from pdsh or clush: lines begin with %s and with %s; keep those of one host",
          Quotes.of(host + ":"), Quotes.of(name + ":"));
    }
    host = name;
    return rest;
  }

  private static int colonOf(String line) {
    int end = 0;
    while (end < line.length() && isOfHostName(line.charAt(end))) {
      end++;
    }
    return end > 0 && line.startsWith(":", end) ? end : -1;
  }

  private static boolean isOfHostName(char c) {
    return Character.isLetterOrDigit(c) || "_.-@".indexOf(c) >= 0;
  }
}
