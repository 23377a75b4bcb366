package dev.weft.session.scenario;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.time.Duration;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A comparison with a quantity that has a unit, such as {@code "< 5us"}, and the words it was given
 * in.
 */
public record QuantityBound(Comparison comparison, String text) {
  private static final Pattern FORM = Pattern.compile("(<=|>=|<|>|)\\s*(.*)", Pattern.DOTALL);
  private static final Pattern RATE =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?([MGT])(b/s|bps|B/s)");

  /** In nanoseconds. */
  public static final ValueType<QuantityBound> TIME =
      of("a time", StepValues.TIME.map(Duration::toNanos));

  /** In megabits a second. */
  public static final ValueType<QuantityBound> DATA_RATE =
      of("a data rate", ValueType.scalar("a data rate", QuantityBound::megabits));

  public static final ValueType<QuantityBound> COUNT =
      Comparison.TYPE.map(comparison -> new QuantityBound(comparison, comparison.toString()));

  private static ValueType<QuantityBound> of(String what, ValueType<Long> quantity) {
    return ValueType.scalar(
        what + ", perhaps after <, <=, > or >=",
        (text, location) -> {
          MatchResult form = FORM.matcher(text.strip()).results().findFirst().orElseThrow();
          return new QuantityBound(
              new Comparison(
                  form.group(1), quantity.read(new Tree.Scalar(form.group(2), location))),
              text.strip());
        });
  }

  private static long megabits(String text, Location location) {
    Matcher rate = RATE.matcher(text);
    if (!rate.matches()) {
      throw new InputException(
          location, Quotes.of(text) + " is not a data rate, such as 95Gb/s or 12GB/s");
    }
    int bits = rate.group(3).startsWith("B") ? Byte.SIZE : 1;
    return Math.round(
        Double.parseDouble(rate.group(1)) * Math.pow(1000, "MGT".indexOf(rate.group(2))) * bits);
  }

  @Override
  public String toString() {
    return text;
  }
}
