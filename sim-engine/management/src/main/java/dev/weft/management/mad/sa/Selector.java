package dev.weft.management.mad.sa;

/** How a query's MTU, rate or lifetime constrains that of a path or a group. */
public enum Selector {
  GREATER_THAN,
  LESS_THAN,
  EXACTLY,
  /** The largest MTU or rate, or the shortest lifetime. */
  BEST;

  public static Selector of(int code) {
    return values()[code];
  }

  @SuppressWarnings("EnumOrdinal") // Declared in the order of their codes.
  public int code() {
    return ordinal();
  }

  /** Rates must be given as their values, since their codes are not in order. */
  public boolean admits(double offered, double asked) {
    return switch (this) {
      case GREATER_THAN -> offered > asked;
      case LESS_THAN -> offered < asked;
      case EXACTLY -> offered == asked;
      case BEST -> true;
    };
  }
}
