package dev.weft.management.mad.cc;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;

/** When the ports of a switch mark packets. */
public final class SwitchCongestionSetting {
  // The bits of the control map, which say what a Set changes.
  public static final int HAS_VICTIM_MASK = 0x01;
  public static final int HAS_CREDIT_MASK = 0x02;
  public static final int HAS_THRESHOLD_AND_SIZE = 0x04;
  public static final int HAS_STARVATION = 0x08;
  public static final int HAS_MARKING_RATE = 0x10;

  public static final Layout LAYOUT = new Layout();
  public static final Field CONTROL_MAP = LAYOUT.field("Control_Map", 0, 32);

  /** 0 marks nothing, and 15 marks soonest. */
  public static final Field THRESHOLD = LAYOUT.field("Threshold", 544, 4);

  /** The smallest packet that is marked, in blocks of 64 bytes. */
  public static final Field PACKET_SIZE = LAYOUT.field("Packet_Size", 552, 8);

  public static final Field STARVATION_THRESHOLD = LAYOUT.field("CS_Threshold", 560, 4);
  public static final Field STARVATION_DELAY = LAYOUT.field("CS_ReturnDelay", 576, 16);

  /** The mean number of packets that are spared between two marks. */
  public static final Field MARKING_RATE = LAYOUT.field("Marking_Rate", 592, 16);

  private SwitchCongestionSetting() {}

  /** The ports that mark even while they lack credits. */
  public static Struct victimMask(Struct setting) {
    return setting.slice(4, Cc.MASK_BYTES);
  }

  public static Struct creditMask(Struct setting) {
    return setting.slice(4 + Cc.MASK_BYTES, Cc.MASK_BYTES);
  }
}
