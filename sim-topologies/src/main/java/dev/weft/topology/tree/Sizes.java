package dev.weft.topology.tree;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of data as users write them: {@code 4096}, {@code 16MB}, {@code 1.5 GiB}. */
public final class Sizes {
  private static final String MEANING = "a size in bytes, or with a unit such as kB, MB, MiB or GB";
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:([kKmMgGtT])(i?))?([bB]?)");

  private Sizes() {}

  public static ValueType<Long> between(long min, long max) {
    return ValueType.scalar(MEANING, (text, location) -> parse(text, min, max, location));
  }

  private static long parse(String text, long min, long max, Location location) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw location.error(Quotes.of(text) + " is not " + MEANING);
    }
    String prefix = form.group(2);
    BigDecimal bytes = new BigDecimal(form.group(1));
    if (prefix == null && form.group(1).matches("[1-9]\\d{0,2}\\.\\d{3}")) {
      throw location.error(
          "%s is ambiguous, since its point may mark thousands; write %s, or give a unit",
          Quotes.of(text), form.group(1).replace(".", ""));
    }
    if (prefix == null && bytes.stripTrailingZeros().scale() > 0) {
      throw location.error(
          Quotes.of(text) + " is not a whole number of bytes; is its unit missing?");
    }
    if (prefix != null) {
      String upper = prefix.toUpperCase(Locale.ROOT);
      boolean isBinary = !form.group(3).isEmpty();
      if (!isBinary && form.group(4).isEmpty()) {
        throw location.error(
            "%s could be decimal or binary; write %s%sB or %2$s%3$siB",
            Quotes.of(text), form.group(1), upper);
      }
      bytes =
          bytes.multiply(BigDecimal.valueOf(isBinary ? 1024 : 1000).pow("KMGT".indexOf(upper) + 1));
    }
    if (bytes.compareTo(BigDecimal.valueOf(min)) < 0
        || bytes.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw location.error(
          String.format(
              Locale.ROOT, "%s is not between %,d and %,d bytes", Quotes.of(text), min, max));
    }
    return bytes.longValue();
  }
}
