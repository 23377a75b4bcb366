package dev.weft.topology.text;

import java.math.BigDecimal;
import java.math.MathContext;

/** Sizes, times and data rates in words, to three figures. */
public final class Units {
  private static final MathContext THREE_FIGURES = new MathContext(3);

  private Units() {}

  public static String bytes(long bytes) {
    return scaled(BigDecimal.valueOf(bytes), "B", "kB", "MB", "GB", "TB", "PB");
  }

  public static String time(long nanos) {
    return scaled(BigDecimal.valueOf(nanos), "ns", "us", "ms", "s");
  }

  public static String gbps(double gbps) {
    return scaled(BigDecimal.valueOf(gbps).movePointRight(3), "Mb/s", "Gb/s", "Tb/s");
  }

  private static String scaled(BigDecimal exact, String... units) {
    BigDecimal value = exact.round(THREE_FIGURES);
    int unit = 0;
    for (; unit + 1 < units.length && value.doubleValue() >= 1000; unit++) {
      value = value.movePointLeft(3);
    }
    return value.stripTrailingZeros().toPlainString() + " " + units[unit];
  }
}
