package dev.weft.session.scenario;

import dev.weft.topology.tree.DataRates;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.time.Duration;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A comparison with a quantity that has a unit, such as {@code "< 5us"}, and the words it was given
 * in.
 */
public record QuantityBound(Comparison comparison, String text) {
  private static final Pattern FORM = Pattern.compile("(<=|>=|<|>|)\\s*(.*)", Pattern.DOTALL);

  /** In nanoseconds. */
  public static final ValueType<QuantityBound> TIME =
      of("a time", StepValues.TIME.map(Duration::toNanos));

  /** In kilobits a second. */
  public static final ValueType<QuantityBound> DATA_RATE = of("a data rate", DataRates.KILOBITS);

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

  @Override
  public String toString() {
    return text;
  }
}
