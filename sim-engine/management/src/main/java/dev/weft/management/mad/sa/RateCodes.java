package dev.weft.management.mad.sa;

import dev.weft.topology.Rate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The SA's codes for rates. They are nominal, and were given out in no order of size. */
public final class RateCodes {
  public static final double SLOWEST_GBPS = 2.5;

  private static final int FIRST = 2;
  private static final double[] GBPS = {
    2.5, 10, 30, 5, 20, 40, 60, 80, 120, 14, 56, 112, 168, 25, 100, 200, 300, 28, 50, 400, 600, 800,
    1200
  };

  private static final int[] FASTEST_FIRST =
      IntStream.range(FIRST, FIRST + GBPS.length)
          .boxed()
          .sorted(Comparator.comparingDouble(code -> -GBPS[code - FIRST]))
          .mapToInt(code -> code)
          .toArray();

  /** Made once, since every hop of every path asks. */
  private static final List<OptionalDouble> KNOWN =
      Arrays.stream(GBPS).mapToObj(OptionalDouble::of).toList();

  private RateCodes() {}

  public static OptionalDouble gbps(int code) {
    return code >= FIRST && code < FIRST + GBPS.length
        ? KNOWN.get(code - FIRST)
        : OptionalDouble.empty();
  }

  /** Every code, from the fastest to the slowest. */
  public static IntStream fastestFirst() {
    return IntStream.of(FASTEST_FIRST);
  }

  /** Whether a port that knows nothing of 2x links would not know this code either. */
  public static boolean cameWith2x(int code) {
    return GBPS[code - FIRST] == 28 || GBPS[code - FIRST] == 50;
  }

  /** The figure that a rate goes by, which up to FDR is its signalling rate. */
  public static double nominalGbps(Rate rate) {
    double lane =
        switch (rate.speed()) {
          case SDR -> 2.5;
          case DDR -> 5;
          case QDR, FDR10 -> 10;
          case FDR -> 14;
          case EDR, HDR, NDR, XDR -> rate.speed().dataGbps();
        };
    return lane * rate.width().lanes();
  }

  /** The code of a link's rate or, if it has none, of the next below it. */
  public static int of(Rate rate) {
    double nominal = nominalGbps(rate);
    int best = 0;
    for (int i = 1; i < GBPS.length; i++) {
      best = GBPS[i] <= nominal && GBPS[i] > GBPS[best] ? i : best;
    }
    return FIRST + best;
  }
}
