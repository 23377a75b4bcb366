package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.LinkRates;
import dev.weft.management.mad.smp.LinkRates.SpeedField;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Width;
import java.util.Optional;

/** A set of widths and a set of speeds, as the bits of one int: what a port offers in training. */
final class LinkAbilities {
  private static final Width[] WIDTHS = Width.values();
  private static final Speed[] SPEEDS = Speed.values();
  private static final int WIDTH_BITS = (1 << WIDTHS.length) - 1;

  // What each value of PortInfo's fields enables. Every port asks several times as it trains.
  private static final int[] BY_WIDTH_CODE = widthsByCode();
  private static final int[] BY_BASE_CODE = speedsByCode(PortInfo.SPEED_ENABLED, SpeedField.BASE);
  private static final int[] BY_EXT_CODE = speedsByCode(PortInfo.SPEED_EXT_ENABLED, SpeedField.EXT);
  private static final int[] BY_EXT2_CODE =
      speedsByCode(PortInfo.SPEED_EXT2_ENABLED, SpeedField.EXT2);

  private LinkAbilities() {}

  /** Every width and speed up to those of the rate. */
  static int upTo(Rate rate) {
    return (2 * of(rate.width()) - 1) | ((2 * of(rate.speed()) - 1) & ~WIDTH_BITS);
  }

  @SuppressWarnings("EnumOrdinal") // Both enums are declared from worst to best.
  static int of(Width width) {
    return 1 << width.ordinal();
  }

  @SuppressWarnings("EnumOrdinal")
  static int of(Speed speed) {
    return 1 << (WIDTHS.length + speed.ordinal());
  }

  /** The best width at the best speed, if there is one of each. */
  static Optional<Rate> best(int abilities) {
    int widths = abilities & WIDTH_BITS;
    int speeds = abilities >>> WIDTHS.length;
    return widths == 0 || speeds == 0
        ? Optional.empty()
        : Optional.of(Rate.of(WIDTHS[highestBit(widths)], SPEEDS[highestBit(speeds)]));
  }

  /** What a PortInfo enables, which leaves out FDR10. */
  static int enabledIn(Struct portInfo) {
    int ext = portInfo.get(PortInfo.SPEED_EXT_ENABLED);
    int extended =
        ext == LinkRates.EXT_DISABLED
            ? 0
            : BY_EXT_CODE[ext] | BY_EXT2_CODE[portInfo.get(PortInfo.SPEED_EXT2_ENABLED)];
    return BY_WIDTH_CODE[portInfo.get(PortInfo.WIDTH_ENABLED)]
        | BY_BASE_CODE[portInfo.get(PortInfo.SPEED_ENABLED)]
        | extended;
  }

  /** Writes the abilities into a PortInfo, as both supported and enabled. */
  static void support(int abilities, Struct portInfo) {
    int widths = 0;
    for (Width width : WIDTHS) {
      widths |= (abilities & of(width)) == 0 ? 0 : LinkRates.bit(width);
    }
    int base = speedBits(abilities, SpeedField.BASE);
    int ext = speedBits(abilities, SpeedField.EXT);
    int ext2 = speedBits(abilities, SpeedField.EXT2);
    portInfo
        .set(PortInfo.WIDTH_SUPPORTED, widths)
        .set(PortInfo.WIDTH_ENABLED, widths)
        .set(PortInfo.SPEED_SUPPORTED, base)
        .set(PortInfo.SPEED_ENABLED, base)
        .set(PortInfo.SPEED_EXT_SUPPORTED, ext)
        .set(PortInfo.SPEED_EXT_ENABLED, ext)
        .set(PortInfo.SPEED_EXT2_SUPPORTED, ext2)
        .set(PortInfo.SPEED_EXT2_ENABLED, ext2);
  }

  /** Sets the capability bits without which a reader would ignore the newer codes. */
  static void advertise(int abilities, Struct endPortInfo) {
    advertise(abilities & of(Width.X2), Capability.WIDTH_2X, endPortInfo);
    advertise(abilities & of(Speed.FDR), Capability.EXTENDED_SPEEDS, endPortInfo);
    advertise(abilities & of(Speed.HDR), Capability.HDR, endPortInfo);
    advertise(abilities & of(Speed.NDR), Capability.NDR, endPortInfo);
    advertise(abilities & of(Speed.XDR), Capability.EXTENDED_SPEEDS_2, endPortInfo);
    advertise(abilities & of(Speed.XDR), Capability.XDR, endPortInfo);
  }

  /** Writes the rate that a link runs at. Beyond QDR the oldest field stays at QDR. */
  static void showActive(Rate rate, Struct portInfo) {
    SpeedField field = LinkRates.field(rate.speed());
    int bit = LinkRates.bit(rate.speed());
    portInfo
        .set(PortInfo.WIDTH_ACTIVE, LinkRates.bit(rate.width()))
        .set(PortInfo.SPEED_ACTIVE, field == SpeedField.BASE ? bit : LinkRates.bit(Speed.QDR))
        .set(PortInfo.SPEED_EXT_ACTIVE, field == SpeedField.EXT ? bit : 0)
        .set(PortInfo.SPEED_EXT2_ACTIVE, field == SpeedField.EXT2 ? bit : 0);
  }

  private static void advertise(int ability, Capability capability, Struct endPortInfo) {
    if (ability != 0) {
      capability.addTo(endPortInfo);
    }
  }

  private static int speedBits(int abilities, SpeedField field) {
    int bits = 0;
    for (Speed speed : SPEEDS) {
      if ((abilities & of(speed)) != 0 && LinkRates.field(speed) == field) {
        bits |= LinkRates.bit(speed);
      }
    }
    return bits;
  }

  private static int[] widthsByCode() {
    int[] abilities = new int[1 << PortInfo.WIDTH_ENABLED.bits()];
    for (int code = 0; code < abilities.length; code++) {
      for (Width width : WIDTHS) {
        abilities[code] |= (code & LinkRates.bit(width)) == 0 ? 0 : of(width);
      }
    }
    return abilities;
  }

  private static int[] speedsByCode(Field enabled, SpeedField field) {
    int[] abilities = new int[1 << enabled.bits()];
    for (int code = 0; code < abilities.length; code++) {
      for (Speed speed : SPEEDS) {
        abilities[code] |= (code & speedBits(of(speed), field)) == 0 ? 0 : of(speed);
      }
    }
    return abilities;
  }

  private static int highestBit(int bits) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(bits);
  }
}
