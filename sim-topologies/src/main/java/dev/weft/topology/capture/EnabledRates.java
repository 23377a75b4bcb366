package dev.weft.topology.capture;

import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.util.List;
import java.util.Optional;

/** The widths and speeds that an ibsim net file enables on a port, as the masks of PortInfo. */
record EnabledRates(int widths, int speeds, int extendedSpeeds, boolean isStated) {
  /** What ibsim gives a port that nothing is said about. */
  static final Rate DEFAULT_RATE = new Rate(Width.X4, Speed.SDR);

  static final EnabledRates DEFAULT = new EnabledRates(2, 1, 0, false);

  private static final List<Width> WIDTH_BITS =
      List.of(Width.X1, Width.X4, Width.X8, Width.X12, Width.X2);
  private static final List<Speed> SPEED_BITS = List.of(Speed.SDR, Speed.DDR, Speed.QDR);
  private static final List<Speed> EXTENDED_BITS =
      List.of(Speed.FDR, Speed.EDR, Speed.HDR, Speed.NDR);
  private static final int QDR = 4;

  EnabledRates withWidths(LineCursor in) {
    return new EnabledRates(in.number("a mask of widths", 1, 31), speeds, extendedSpeeds, true);
  }

  /** Hardware that runs at an extended speed may show 0 here, which ibsim takes for QDR. */
  EnabledRates withSpeeds(LineCursor in) {
    int mask = in.number("a mask of speeds", 0, 7);
    return new EnabledRates(widths, mask == 0 ? QDR : mask, extendedSpeeds, true);
  }

  EnabledRates withExtendedSpeeds(LineCursor in) {
    return new EnabledRates(widths, speeds, in.number("a mask of extended speeds", 0, 15), true);
  }

  /** The best rate that both ends enable. */
  Optional<Rate> trainWith(EnabledRates other) {
    Optional<Speed> speed =
        best(EXTENDED_BITS, extendedSpeeds & other.extendedSpeeds)
            .or(() -> best(SPEED_BITS, speeds & other.speeds));
    return best(WIDTH_BITS, widths & other.widths)
        .flatMap(width -> speed.map(common -> new Rate(width, common)));
  }

  private static <T extends Comparable<T>> Optional<T> best(List<T> bits, int mask) {
    T best = null;
    for (int bit = 0; bit < bits.size(); bit++) {
      if ((mask >> bit & 1) != 0 && (best == null || bits.get(bit).compareTo(best) > 0)) {
        best = bits.get(bit);
      }
    }
    return Optional.ofNullable(best);
  }
}
