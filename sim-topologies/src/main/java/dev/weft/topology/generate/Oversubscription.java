package dev.weft.topology.generate;

import dev.weft.topology.Node;
import dev.weft.topology.generate.DesignLimits.Refusal;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ratio of a leaf's host ports to its uplinks, in lowest terms. */
public record Oversubscription(int down, int up) {
  public static final Oversubscription NONE = new Oversubscription(1, 1);

  static final String MEANING = "a ratio such as 2 or 3:2";

  private static final String TERM = "\\s*(\\d{1,3}(?:\\.\\d{1,3})?)\\s*";

  public Oversubscription {
    if (down < 1 || up < 1) {
      throw new Refusal("both sides of an oversubscription are above 0, unlike %d:%d", down, up);
    }
    int common = BigInteger.valueOf(down).gcd(BigInteger.valueOf(up)).intValue();
    down /= common;
    up /= common;
  }

  static Oversubscription parse(String text, Location location) {
    Matcher ratio = Pattern.compile(TERM + "(?::" + TERM + ")?").matcher(text);
    if (ratio.matches()) {
      int down = thousandths(ratio.group(1));
      int up = thousandths(ratio.group(2) == null ? "1" : ratio.group(2));
      if (down > 0 && up > 0) {
        return new Oversubscription(down, up);
      }
    }
    throw location.error("the oversubscription " + Quotes.of(text) + " is not " + MEANING);
  }

  /** Those of the widest leaf that has exactly this ratio. It may have ports to spare. */
  int hostPorts(int radix) {
    return down * shares(radix);
  }

  int uplinks(int radix) {
    return up * shares(radix);
  }

  private int shares(int radix) {
    DesignLimits.range("the radix", radix, 2, Node.MAX_PORTS);
    long ports = (long) down + up;
    if (ports > radix) {
      throw new Refusal(
          "an oversubscription of %d:%d needs a radix of %d or more, not %d",
          down, up, ports, radix);
    }
    return (int) (radix / ports);
  }

  private static int thousandths(String decimal) {
    return new BigDecimal(decimal).movePointRight(3).intValueExact();
  }
}
