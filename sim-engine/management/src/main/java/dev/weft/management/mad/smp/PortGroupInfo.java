package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;

/**
 * Whether and how a simulated switch uses its {@link PortGroups}. No real switch has this
 * attribute.
 */
public final class PortGroupInfo {
  public static final Layout LAYOUT = new Layout();

  public static final Field ENABLED = LAYOUT.field("Enabled", 0, 1);

  /**
   * Bit n lets packets of SL n choose by load. The others leave their static port only if it is
   * dead.
   */
  public static final Field SL_MASK = LAYOUT.field("SLMask", 16, 16);

  /** The highest group that has been written. Read-only. */
  public static final Field GROUP_TOP = LAYOUT.field("GroupTop", 32, 16);

  /** The highest LID that has a group. Read-only. */
  public static final Field LID_TOP = LAYOUT.field("LIDTop", 48, 16);

  private PortGroupInfo() {}
}
