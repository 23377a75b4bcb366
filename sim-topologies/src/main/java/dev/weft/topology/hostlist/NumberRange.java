package dev.weft.topology.hostlist;

/** Consecutive numbers, padded with zeros to the width that the first was written with. */
record NumberRange(long low, long high, int width) {
  long size() {
    return high - low + 1;
  }

  String format(long number) {
    String digits = Long.toString(number);
    return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
  }

  boolean isFollowedBy(NumberRange next) {
    return next.low == high + 1 && next.width == format(next.low).length();
  }

  @Override
  public String toString() {
    return low == high ? format(low) : "[" + format(low) + "-" + format(high) + "]";
  }
}
