package dev.weft.simulator.kernel;

/** Units of the kernel's time. 64 bits of picoseconds last 106 days. */
public final class Picos {
  public static final long NANOSECOND = 1_000;
  public static final long MICROSECOND = 1_000 * NANOSECOND;
  public static final long MILLISECOND = 1_000 * MICROSECOND;

  public static final long SECOND = 1_000 * MILLISECOND;

  private Picos() {}
}
