package dev.weft.topology.tree;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as users write them: {@code 10s}, {@code 1.5 ms}, {@code 2min}. */
public final class Durations {
  private static final String MEANING =
      "a time with its unit (ns, us, ms, s, min or h), such as 10s";
  private static final Pattern FORM = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(\\p{L}+)");
  private static final Map<String, TimeUnit> UNITS =
      Map.of(
          "ns", TimeUnit.NANOSECONDS,
          "us", TimeUnit.MICROSECONDS,
          "ms", TimeUnit.MILLISECONDS,
          "s", TimeUnit.SECONDS,
          "min", TimeUnit.MINUTES,
          "h", TimeUnit.HOURS);

  private Durations() {}

  public static ValueType<Duration> between(Duration min, Duration max) {
    return ValueType.scalar(MEANING, (text, location) -> parse(text, min, max, location));
  }

  private static Duration parse(String text, Duration min, Duration max, Location location) {
    Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    TimeUnit unit = form.matches() ? UNITS.get(form.group(2)) : null;
    if (unit == null) {
      throw location.error(Quotes.withoutHex(text) + " is not " + MEANING);
    }
    BigDecimal nanos = new BigDecimal(form.group(1)).multiply(BigDecimal.valueOf(unit.toNanos(1)));
    if (nanos.compareTo(BigDecimal.valueOf(min.toNanos())) < 0
        || nanos.compareTo(BigDecimal.valueOf(max.toNanos())) > 0) {
      throw location.error(
          Quotes.of(text) + " is not between " + inLargestUnit(min) + " and " + inLargestUnit(max));
    }
    return Duration.ofNanos(nanos.longValue());
  }

  private static String inLargestUnit(Duration time) {
    return UNITS.entrySet().stream()
        .filter(
            unit ->
                time.toNanos() % unit.getValue().toNanos(1) == 0
                    && (!time.isZero() || unit.getValue() == TimeUnit.SECONDS))
        .max(Map.Entry.comparingByValue())
        .map(unit -> time.toNanos() / unit.getValue().toNanos(1) + unit.getKey())
        .orElseThrow();
  }

  /** In seconds and exactly, in a form that is read back as the same time. */
  public static String text(Duration time) {
    return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString() + "s";
  }
}
