package dev.weft.management.mad.cc;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;

/**
 * The settings of single ports of a switch. The modifier picks a block of ports. A block has 32, as
 * in OpenSM's header, though ibccconfig and ibccquery assume 48 in places.
 */
public final class SwitchPortCongestionSetting {
  public static final int BLOCK_PORTS = 32;
  public static final int ELEMENT_BYTES = 4;

  public static final Layout ELEMENT = new Layout();
  public static final Field IS_VALID = ELEMENT.field("Valid", 0, 1);
  public static final Field IS_FOR_STARVATION = ELEMENT.field("Control_Type", 1, 1);
  public static final Field THRESHOLD = ELEMENT.field("Threshold", 4, 4);
  public static final Field PACKET_SIZE = ELEMENT.field("Packet_Size", 8, 8);
  public static final Field MARKING_RATE = ELEMENT.field("Cong_Parm_Marking_Rate", 16, 16);

  private SwitchPortCongestionSetting() {}

  /** A port's element, in the block that has it. */
  public static Struct element(Struct block, int port) {
    return block.slice(port % BLOCK_PORTS * ELEMENT_BYTES, ELEMENT_BYTES);
  }
}
