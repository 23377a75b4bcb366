package dev.weft.management.mad.cc;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;

/** How an adapter's port moves its index into the table (CCTI), on each SL. */
public final class CaCongestionSetting {
  /** In the port control: all queue pairs of an SL share one index. */
  public static final int PER_SL = 1;

  public static final Layout LAYOUT = new Layout();
  public static final Field PORT_CONTROL = LAYOUT.field("Port_Control", 0, 16);

  /** The SLs whose entries a Set changes. */
  public static final Field CONTROL_MAP = LAYOUT.field("Control_Map", 16, 16);

  public static final Layout ENTRY = new Layout();

  /** How often the index falls by one, in units of {@link Cc#TICK_NS}. */
  public static final Field TIMER = ENTRY.field("CCTI_Timer", 0, 16);

  /** What each BECN adds to the index. */
  public static final Field INCREASE = ENTRY.field("CCTI_Increase", 16, 8);

  /** The index at which an event is logged. */
  public static final Field TRIGGER = ENTRY.field("Trigger_Threshold", 24, 8);

  public static final Field MINIMUM = ENTRY.field("CCTI_Min", 32, 8);

  private CaCongestionSetting() {}

  public static Struct entry(Struct setting, int serviceLevel) {
    return setting.slice(4 + 8 * serviceLevel, 8);
  }
}
