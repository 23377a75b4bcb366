package dev.weft.management.opensm;

import java.math.BigInteger;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as OpenSM's files have them, which is as C writes them: a leading 0 means octal. */
public final class CNumbers {
  private static final Pattern FORM =
      Pattern.compile("0[xX](\\p{XDigit}{1,32})|(0[0-7]{0,32})|([1-9]\\d{0,31})");

  private CNumbers() {}

  /** An unsigned number of up to 64 bits. */
  public static OptionalLong parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      return OptionalLong.empty();
    }
    BigInteger value =
        form.group(1) != null
            ? new BigInteger(form.group(1), 16)
            : new BigInteger(text, form.group(2) != null ? 8 : 10);
    return value.bitLength() <= Long.SIZE
        ? OptionalLong.of(value.longValue())
        : OptionalLong.empty();
  }
}
