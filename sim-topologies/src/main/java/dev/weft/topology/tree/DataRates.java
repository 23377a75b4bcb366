package dev.weft.topology.tree;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Data rates as a file writes them, such as {@code 95Gb/s} or {@code 12GB/s}. */
public final class DataRates {
  private static final Pattern RATE =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?([MGT])(b/s|bps|B/s)");

  /** In megabits a second. */
  public static final ValueType<Long> MEGABITS =
      ValueType.scalar("a data rate", (text, location) -> Math.round(megabits(text, location)));

  /** In kilobits a second. */
  public static final ValueType<Long> KILOBITS =
      ValueType.scalar(
          "a data rate", (text, location) -> Math.round(1000 * megabits(text, location)));

  private DataRates() {}

  private static double megabits(String text, Location location) {
    Matcher rate = RATE.matcher(text);
    if (!rate.matches()) {
      throw new InputException(
          location, Quotes.of(text) + " is not a data rate, such as 95Gb/s or 12GB/s");
    }
    int bits = rate.group(3).startsWith("B") ? Byte.SIZE : 1;
    return Double.parseDouble(rate.group(1)) * Math.pow(1000, "MGT".indexOf(rate.group(2))) * bits;
  }
}
