package dev.weft.management.mad.smp;

import dev.weft.management.mad.Struct;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.util.Optional;

/** How widths and speeds are coded in PortInfo. Speeds outgrew their field three times. */
public final class LinkRates {
  /** The field in which a speed has its bit. A later one overrides those before it. */
  public enum SpeedField {
    BASE,
    MELLANOX,
    EXT,
    EXT2
  }

  /** Written to LinkSpeedExtEnabled, turns extended speeds off. */
  public static final int EXT_DISABLED = 30;

  private static final Width[] WIDTHS = Width.values();
  private static final Speed[] SPEEDS = Speed.values();

  private LinkRates() {}

  public static int bit(Width width) {
    return switch (width) {
      case X1 -> 1;
      case X4 -> 2;
      case X8 -> 4;
      case X12 -> 8;
      case X2 -> 16;
    };
  }

  public static int bit(Speed speed) {
    return switch (speed) {
      case SDR, FDR10, FDR, XDR -> 1;
      case DDR, EDR -> 2;
      case QDR, HDR -> 4;
      case NDR -> 8;
    };
  }

  public static SpeedField field(Speed speed) {
    return switch (speed) {
      case SDR, DDR, QDR -> SpeedField.BASE;
      case FDR10 -> SpeedField.MELLANOX;
      case FDR, EDR, HDR, NDR -> SpeedField.EXT;
      case XDR -> SpeedField.EXT2;
    };
  }

  /** Whether a port reports QDR, as one that runs at FDR10 does too. */
  public static boolean readsAsQdr(Struct portInfo, Struct endPortInfo) {
    // Most ports run at an extended speed, which is quick to see.
    return !(portInfo.get(PortInfo.SPEED_EXT_ACTIVE) != 0
            && Capability.EXTENDED_SPEEDS.isIn(endPortInfo))
        && active(portInfo, endPortInfo).filter(rate -> rate.speed() == Speed.QDR).isPresent();
  }

  /**
   * The rate that a port reports, or nothing if its codes are unknown. FDR10 reads as QDR here.
   *
   * @param endPortInfo holds the capabilities: that of port 0 on a switch, else the port's own
   */
  public static Optional<Rate> active(Struct portInfo, Struct endPortInfo) {
    boolean extended = Capability.EXTENDED_SPEEDS.isIn(endPortInfo);
    int ext = extended ? portInfo.get(PortInfo.SPEED_EXT_ACTIVE) : 0;
    int ext2 =
        extended && Capability.EXTENDED_SPEEDS_2.isIn(endPortInfo)
            ? portInfo.get(PortInfo.SPEED_EXT2_ACTIVE)
            : 0;
    SpeedField field = ext2 != 0 ? SpeedField.EXT2 : ext != 0 ? SpeedField.EXT : SpeedField.BASE;
    int speedBit = ext2 != 0 ? ext2 : ext != 0 ? ext : portInfo.get(PortInfo.SPEED_ACTIVE);
    for (Speed speed : SPEEDS) {
      if (field(speed) == field && bit(speed) == speedBit) {
        return width(portInfo.get(PortInfo.WIDTH_ACTIVE)).map(width -> Rate.of(width, speed));
      }
    }
    return Optional.empty();
  }

  /** The best rate that two ports both support, unless they have none. It is never FDR10. */
  public static Optional<Rate> bestOfBoth(
      Struct one, Struct oneEndPort, Struct other, Struct otherEndPort) {
    int widths = widths(one) & widths(other);
    for (int w = WIDTHS.length - 1; w >= 0; w--) {
      for (int s = SPEEDS.length - 1; s >= 0 && (widths & bit(WIDTHS[w])) != 0; s--) {
        if (supports(one, oneEndPort, SPEEDS[s]) && supports(other, otherEndPort, SPEEDS[s])) {
          return Optional.of(new Rate(WIDTHS[w], SPEEDS[s]));
        }
      }
    }
    return Optional.empty();
  }

  /** Widths above 4x count only if they are enabled, since few cables have them. */
  private static int widths(Struct portInfo) {
    int unwanted = (bit(Width.X8) | bit(Width.X12)) & ~portInfo.get(PortInfo.WIDTH_ENABLED);
    return portInfo.get(PortInfo.WIDTH_SUPPORTED) & ~unwanted;
  }

  private static boolean supports(Struct portInfo, Struct endPortInfo, Speed speed) {
    return switch (field(speed)) {
      case BASE -> portInfo.has(PortInfo.SPEED_SUPPORTED, bit(speed));
      case MELLANOX -> false;
      case EXT ->
          Capability.EXTENDED_SPEEDS.isIn(endPortInfo)
              && portInfo.has(PortInfo.SPEED_EXT_SUPPORTED, bit(speed));
      case EXT2 ->
          Capability.EXTENDED_SPEEDS_2.isIn(endPortInfo)
              && portInfo.has(PortInfo.SPEED_EXT2_SUPPORTED, bit(speed));
    };
  }

  private static Optional<Width> width(int code) {
    for (Width width : WIDTHS) {
      if (bit(width) == code) {
        return Optional.of(width);
      }
    }
    return Optional.empty();
  }
}
