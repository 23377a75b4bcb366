package dev.weft.simulator.figures;

import org.HdrHistogram.Histogram;

/** Many whole numbers in constant space. The ends are exact, and the rest within a thousandth. */
public final class Distribution {
  /** All are 0 if there were no numbers. */
  public record Summary(long min, long p50, long p99, long max) {}

  private static final int DIGITS = 3;

  private final Histogram histogram = new Histogram(DIGITS);
  private long min = Long.MAX_VALUE;
  private long max;

  public void add(long value) {
    add(value, 1);
  }

  public void add(long value, int times) {
    histogram.recordValueWithCount(value, times);
    min = Math.min(min, value);
    max = Math.max(max, value);
  }

  public void addAll(Distribution other) {
    histogram.add(other.histogram);
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
  }

  public Summary summary() {
    return new Summary(Math.min(min, max), percentile(50), percentile(99), max);
  }

  private long percentile(double percent) {
    return Math.min(max, histogram.getValueAtPercentile(percent));
  }
}
