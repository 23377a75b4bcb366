package dev.weft.topology.capture;

import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.util.Optional;
import java.util.stream.LongStream;

/** Widths and speeds as the PORTS section of a db_csv codes them. */
final class DbCsvRates {
  /** PortInfo's bits, in the order of {@link Width}. */
  private static final long[] WIDTH_BITS = {1, 16, 2, 4, 8};

  /**
   * In the order of {@link Speed}. From the lowest, the bytes are LinkSpeed, LinkSpeedExt,
   * Mellanox's speeds and LinkSpeedExt2.
   */
  private static final long[] SPEED_BITS = {
    1, 2, 4, 0x1_0000, 0x100, 0x200, 0x400, 0x800, 0x100_0000
  };

  private static final long KNOWN_SPEEDS = LongStream.of(SPEED_BITS).sum();
  private static final long ABOVE_4X = 4 | 8;

  private DbCsvRates() {}

  /** Empty if the row has no rate, or one that came after this was written. */
  static Optional<Rate> active(DbCsv.Row port) {
    long speeds = port.number("LinkSpeedActv", 0);
    return (speeds & ~KNOWN_SPEEDS) == 0
        ? best(port.number("LinkWidthActv", 0), speeds)
        : Optional.empty();
  }

  /** The best that both ports support. */
  static Optional<Rate> supported(DbCsv.Row one, DbCsv.Row other) {
    return best(
        widths(one) & widths(other),
        one.number("LinkSpeedSup", 0) & other.number("LinkSpeedSup", 0));
  }

  /** Widths above 4x count only if they are enabled, since few cables have them. */
  private static long widths(DbCsv.Row port) {
    return port.number("LinkWidthSup", 0) & ~(ABOVE_4X & ~port.number("LinkWidthEn", 0));
  }

  private static Optional<Rate> best(long widths, long speeds) {
    return last(Width.values(), WIDTH_BITS, widths)
        .flatMap(
            width -> last(Speed.values(), SPEED_BITS, speeds).map(speed -> new Rate(width, speed)));
  }

  private static <T> Optional<T> last(T[] values, long[] bits, long mask) {
    for (int i = values.length - 1; i >= 0; i--) {
      if ((mask & bits[i]) != 0) {
        return Optional.of(values[i]);
      }
    }
    return Optional.empty();
  }
}
