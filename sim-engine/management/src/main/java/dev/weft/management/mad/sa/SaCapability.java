package dev.weft.management.mad.sa;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;

/** What an SA may claim in its ClassPortInfo. Ours claims them all, and QOS if it has any. */
public enum SaCapability {
  UD_MULTICAST(ClassPortInfo.CAPABILITIES, 9),
  MULTI_PATH(ClassPortInfo.CAPABILITIES, 10),
  CAPABILITY_MATCH(ClassPortInfo.CAPABILITIES, 13),
  QOS(ClassPortInfo.CAPABILITIES_2, 1),
  MULTICAST_TOP(ClassPortInfo.CAPABILITIES_2, 3),
  WHOLE_PORT_INFO(ClassPortInfo.CAPABILITIES_2, 6),
  EXTENDED_SPEEDS(ClassPortInfo.CAPABILITIES_2, 7),
  CAPABILITY_2_MATCH(ClassPortInfo.CAPABILITIES_2, 10),
  SEND_ONLY_FULL_MEMBER(ClassPortInfo.CAPABILITIES_2, 12),
  WIDTH_2X(ClassPortInfo.CAPABILITIES_2, 13),
  HDR(ClassPortInfo.CAPABILITIES_2, 15),
  NDR(ClassPortInfo.CAPABILITIES_2, 17);

  @SuppressWarnings("ImmutableEnumChecker") // A record of a string and two numbers.
  private final Field mask;

  private final int bit;

  SaCapability(Field mask, int bit) {
    this.mask = mask;
    this.bit = bit;
  }

  public void addTo(Struct classPortInfo) {
    classPortInfo.set(mask, classPortInfo.getLong(mask) | (1L << bit));
  }

  public boolean isIn(Struct classPortInfo) {
    return classPortInfo.has(mask, 1L << bit);
  }
}
