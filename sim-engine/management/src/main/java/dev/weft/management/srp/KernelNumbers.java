package dev.weft.management.srp;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as the kernel reads them from an add_target string. */
final class KernelNumbers {
  private static final Pattern HEX = Pattern.compile("(?:0[xX])?(\\p{XDigit}{1,32})");
  private static final Pattern WHOLE =
      Pattern.compile("0[xX]\\p{XDigit}{1,15}|0[0-7]{0,18}|[1-9][0-9]{0,17}");

  private KernelNumbers() {}

  static long hex(String key, String text, int bits, Location location) {
    Matcher digits = HEX.matcher(text);
    if (digits.matches()) {
      BigInteger value = new BigInteger(digits.group(1), 16);
      if (value.bitLength() <= bits) {
        return value.longValue();
      }
    }
    throw new InputException(
        location,
        "%s must be up to %d hexadecimal digits, not %s".formatted(key, bits / 4, Quotes.of(text)));
  }

  /** As in C, a leading 0 means octal and 0x hexadecimal. */
  static long whole(String key, String text, long min, long max, Location location) {
    long value = WHOLE.matcher(text).matches() ? Long.decode(text) : -1;
    if (value < min || value > max) {
      throw new InputException(
          location,
          "%s must be a number from %d to %d, not %s".formatted(key, min, max, Quotes.of(text)));
    }
    return value;
  }
}
