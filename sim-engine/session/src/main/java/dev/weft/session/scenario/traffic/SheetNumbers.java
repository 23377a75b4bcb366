package dev.weft.session.scenario.traffic;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites amounts as spreadsheets save them, such as {@code 1,5MB} or {@code 1E+06}, plainly. */
final class SheetNumbers {
  private static final Pattern AMOUNT =
      Pattern.compile("\\+?(\\d(?:[\\d.,' ’]{0,30}\\d)?)([eE][-+]?\\d{1,2})? ?(\\p{L}*)");
  private static final Pattern EITHER = Pattern.compile("[1-9]\\d{0,2}([.,])\\d{3}");
  private static final Pattern UNGROUPED = Pattern.compile("\\d+([.,]\\d+)?");
  private static final Pattern GROUPED =
      Pattern.compile("([1-9]\\d{0,2}([.,' ’])\\d{3}(?:\\2\\d{3})*)((?!\\2)[.,]\\d+)?");

  private SheetNumbers() {}

  static boolean isSize(String cell) {
    Matcher amount = AMOUNT.matcher(cell);
    return amount.matches() && amount.group(3).matches("(?i)[kmgt]?i?b?");
  }

  /**
   * What is no number is left for the reader of the amount to refuse.
   *
   * @param bareUnit that of a number without one, or else empty
   * @param mayGroupByPoints whether {@code 1.500MB} may be one and a half thousand megabytes
   */
  static String plain(String cell, String bareUnit, boolean mayGroupByPoints, Location at) {
    Matcher amount = AMOUNT.matcher(cell);
    if (!amount.matches()) {
      return cell;
    }
    String digits = amount.group(1);
    String exponent = amount.group(2) == null ? "" : amount.group(2);
    String unit = (amount.group(3).isEmpty() ? bareUnit : amount.group(3)).replace('µ', 'u');
    Matcher either = EITHER.matcher(digits);
    if (exponent.isEmpty()
        && either.matches()
        && (unit.isEmpty() || mayGroupByPoints || either.group(1).equals(","))) {
      throw new InputException(
          at,
          "%s is ambiguous, since its '%s' may mark thousands or decimals; write %s"
              .formatted(
                  Quotes.of(cell),
                  either.group(1),
                  digits.replace(either.group(1), "")
                      + amount.group(3)
                      + (unit.isEmpty()
                          ? ", or give a unit"
                          : " or " + digits.replace(',', '.') + "0" + amount.group(3))));
    }
    Matcher grouped = GROUPED.matcher(digits);
    if (!UNGROUPED.matcher(digits).matches()) {
      if (!grouped.matches()) {
        return cell;
      }
      digits = digits.replace(grouped.group(2), "");
    }
    return new BigDecimal(digits.replace(',', '.') + exponent).stripTrailingZeros().toPlainString()
        + unit;
  }
}
