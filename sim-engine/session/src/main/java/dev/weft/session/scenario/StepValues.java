package dev.weft.session.scenario;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.ValueType;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The kinds of number that steps are written with. */
public final class StepValues {
  private static final Duration LONGEST = Duration.ofDays(30);

  public static final ValueType<Duration> TIME = Durations.between(Duration.ZERO, LONGEST);
  public static final ValueType<Duration> WHILE =
      Durations.between(Duration.ofNanos(1_000), LONGEST);

  /** From 0 to 1. The sign is needed, since a bare 1 could be all or a hundredth. */
  public static final ValueType<Double> SHARE =
      ValueType.scalar(
          "a percentage, such as 10%",
          (text, location) -> {
            double percent =
                text.matches("\\d{1,3}(\\.\\d{1,9})? ?%")
                    ? Double.parseDouble(text.replace("%", ""))
                    : -1;
            if (percent < 0 || percent > 100) {
              throw new InputException(
                  location, Quotes.of(text) + " is not a percentage from 0% to 100%");
            }
            return percent / 100;
          });

  public static final ValueType<Attribute> ATTRIBUTE = oneOf(Attribute.values());
  public static final ValueType<Counter> COUNTER = oneOf(Counter.values());

  private StepValues() {}

  /** One of some values, by what they print as. */
  @SafeVarargs
  public static <T> ValueType<T> oneOf(T... values) {
    Map<String, T> byName = new LinkedHashMap<>();
    for (T value : values) {
      byName.put(value.toString(), value);
    }
    return ValueType.oneOf(byName.keySet()).map(name -> requireNonNull(byName.get(name)));
  }
}
