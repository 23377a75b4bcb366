package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.topology.Node;

/** Mellanox's addition to PortInfo, and the only place where FDR10 shows. */
public final class MlnxExtPortInfo {
  public static final Layout LAYOUT = new Layout();
  public static final Field STATE_CHANGE_ENABLE = LAYOUT.field("StateChangeEnable", 24, 8);
  public static final Field SPEED_SUPPORTED = LAYOUT.field("LinkSpeedSupported", 56, 8);
  public static final Field SPEED_ENABLED = LAYOUT.field("LinkSpeedEnabled", 88, 8);
  public static final Field SPEED_ACTIVE = LAYOUT.field("LinkSpeedActive", 120, 8);

  public static final int FDR10 = 1;

  private static final int BULL = 0x00119f;

  private MlnxExtPortInfo() {}

  /** To other vendors' devices this attribute's number may mean something else. */
  public static boolean isOfferedBy(int vendorId) {
    return vendorId == Node.MELLANOX || vendorId == BULL;
  }
}
