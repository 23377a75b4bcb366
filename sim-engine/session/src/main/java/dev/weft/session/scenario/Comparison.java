package dev.weft.session.scenario;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.ValueType;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number as an expectation gives it: {@code 4}, {@code 0x1c} or {@code ">= 1"}. */
public record Comparison(String operator, long operand) {
  private static final String DIGITS = "0[xX]\\p{XDigit}{1,16}|\\d{1,18}";
  private static final Pattern FORM = Pattern.compile("(<=|>=|!=|<|>|=|)\\s*(" + DIGITS + ")");
  private static final String MEANING = "a number, perhaps after <, <=, >, >= or !=";

  public static final ValueType<Comparison> TYPE =
      ValueType.scalar(
          MEANING,
          (text, location) ->
              parse(text)
                  .orElseThrow(
                      () ->
                          new InputException(
                              location, Quotes.withoutHex(text) + " is not " + MEANING)));

  public static final ValueType<Long> NUMBER =
      ValueType.scalar(
          "a number",
          (text, location) ->
              parse(text)
                  .filter(Comparison::isExact)
                  .orElseThrow(
                      () ->
                          new InputException(
                              location, Quotes.withoutHex(text) + " is not a number"))
                  .operand);

  public static final Comparison SOME = new Comparison(">=", 1);

  public static Optional<Comparison> parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      return Optional.empty();
    }
    String digits = form.group(2).toLowerCase(Locale.ROOT);
    long operand =
        digits.startsWith("0x")
            ? Long.parseUnsignedLong(digits.substring(2), 16)
            : Long.parseLong(digits);
    return Optional.of(new Comparison(form.group(1).equals("=") ? "" : form.group(1), operand));
  }

  public boolean isExact() {
    return operator.isEmpty();
  }

  public boolean admits(long value) {
    int order = Long.compareUnsigned(value, operand);
    return switch (operator) {
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      case "!=" -> order != 0;
      default -> order == 0;
    };
  }

  /** Whether it admits this value and every greater one. */
  public boolean admitsAllFrom(long value) {
    return admits(value) && operator.startsWith(">");
  }

  @Override
  public String toString() {
    return (operator + " " + Long.toUnsignedString(operand)).strip();
  }
}
