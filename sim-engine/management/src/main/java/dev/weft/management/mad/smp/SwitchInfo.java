package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;

/** A switch's capacities and its few settings. */
public final class SwitchInfo {
  public static final Layout LAYOUT = new Layout();
  public static final Field LINEAR_CAP = LAYOUT.field("LinearFdbCap", 0, 16);
  public static final Field RANDOM_CAP = LAYOUT.field("RandomFdbCap", 16, 16);
  public static final Field MULTICAST_CAP = LAYOUT.field("McastFdbCap", 32, 16);
  public static final Field LINEAR_TOP = LAYOUT.field("LinearFdbTop", 48, 16);
  public static final Field DEFAULT_PORT = LAYOUT.field("DefPort", 64, 8);
  public static final Field DEFAULT_MULTICAST_PRIMARY_PORT =
      LAYOUT.field("DefMcastPrimPort", 72, 8);
  public static final Field DEFAULT_MULTICAST_OTHER_PORT =
      LAYOUT.field("DefMcastNotPrimPort", 80, 8);
  public static final Field LIFE_TIME = LAYOUT.field("LifeTime", 88, 5);

  /** Set when a link comes up or drops. Writing 1 clears it. */
  public static final Field PORT_STATE_CHANGE = LAYOUT.field("StateChange", 93, 1);

  public static final Field OPTIMIZED_SL_TO_VL = LAYOUT.field("OptSLtoVLMapping", 94, 2);
  public static final Field LIDS_PER_PORT = LAYOUT.field("LidsPerPort", 96, 16);
  public static final Field PARTITION_ENFORCEMENT_CAP = LAYOUT.field("PartEnforceCap", 112, 16);
  public static final Field INBOUND_ENFORCEMENT_CAP = LAYOUT.field("InboundPartEnf", 128, 1);
  public static final Field OUTBOUND_ENFORCEMENT_CAP = LAYOUT.field("OutboundPartEnf", 129, 1);
  public static final Field FILTER_RAW_INBOUND_CAP = LAYOUT.field("FilterRawInbound", 130, 1);
  public static final Field FILTER_RAW_OUTBOUND_CAP = LAYOUT.field("FilterRawOutbound", 131, 1);
  public static final Field ENHANCED_PORT_0 = LAYOUT.field("EnhancedPort0", 132, 1);
  public static final Field MULTICAST_TOP = LAYOUT.field("MulticastFDBTop", 144, 16);

  private SwitchInfo() {}
}
