package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;

/** The bits of an end port's two capability masks. */
public enum Capability {
  IS_SM(PortInfo.CAPABILITIES, 0x0000_0002),
  TRAPS(PortInfo.CAPABILITIES, 0x0000_0008),
  SL_MAPPING(PortInfo.CAPABILITIES, 0x0000_0040),
  SYSTEM_IMAGE_GUID(PortInfo.CAPABILITIES, 0x0000_0800),
  SWITCH_P_KEY_TRAP(PortInfo.CAPABILITIES, 0x0000_1000),
  EXTENDED_SPEEDS(PortInfo.CAPABILITIES, 0x0000_4000),
  SECOND_MASK(PortInfo.CAPABILITIES, 0x0000_8000),
  DEVICE_MANAGEMENT(PortInfo.CAPABILITIES, 0x0008_0000),
  CAPABILITY_TRAP(PortInfo.CAPABILITIES, 0x0040_0000),

  CLIENT_REREGISTRATION(PortInfo.CAPABILITIES, 0x0200_0000),
  MULTICAST_TOP(PortInfo.CAPABILITIES, 0x4000_0000),
  WIDTH_2X(PortInfo.CAPABILITIES_2, 0x0010),
  HDR(PortInfo.CAPABILITIES_2, 0x0020),
  NDR(PortInfo.CAPABILITIES_2, 0x0400),
  EXTENDED_SPEEDS_2(PortInfo.CAPABILITIES_2, 0x0800),
  XDR(PortInfo.CAPABILITIES_2, 0x1000);

  @SuppressWarnings("ImmutableEnumChecker") // A record of a string and two numbers.
  private final Field mask;

  private final int bit;

  Capability(Field mask, int bit) {
    this.mask = mask;
    this.bit = bit;
  }

  public boolean isIn(Struct portInfo) {
    return portInfo.has(mask, bit) && (!isInSecondMask() || SECOND_MASK.isIn(portInfo));
  }

  public void addTo(Struct portInfo) {
    portInfo.set(mask, portInfo.getLong(mask) | bit);
    if (isInSecondMask()) {
      SECOND_MASK.addTo(portInfo);
    }
  }

  public void removeFrom(Struct portInfo) {
    portInfo.set(mask, portInfo.getLong(mask) & ~bit);
  }

  private boolean isInSecondMask() {
    return mask.bitOffset() == PortInfo.CAPABILITIES_2.bitOffset();
  }
}
