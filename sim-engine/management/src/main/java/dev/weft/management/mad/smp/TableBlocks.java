package dev.weft.management.mad.smp;

import dev.weft.management.mad.Column;
import dev.weft.management.mad.Field;

/** The attributes that are one block of a table, and how their modifiers choose the block. */
public final class TableBlocks {
  /** LinearForwardingTable. The modifier is the block. */
  public static final Column OUTPUT_PORTS = Column.packed("Port", 8, 64);

  /** MulticastForwardingTable: for each of 32 LIDs, a bit for each of 16 ports. */
  public static final Column PORT_MASKS = Column.packed("PortMask", 16, 32);

  /** GUIDInfo. The modifier is the block. */
  public static final Column GUIDS = Column.packed("GUID", 64, 8);

  /** P_KeyTable. The modifier holds a switch's port in its high half and the block in its low. */
  public static final Column P_KEYS = Column.packed("P_Key", 16, 32);

  /** SLtoVLMappingTable. On a switch the modifier is 256 × input port + output port. */
  public static final Column VL_OF_SL = Column.packed("VL", 4, 16);

  /** VLArbitrationTable. The modifier holds the block in its high half and the port in its low. */
  public static final Column ARBITRATION_VLS = new Column(new Field("VL", 4, 4), 16, 32);

  public static final Column ARBITRATION_WEIGHTS = new Column(new Field("Weight", 8, 8), 16, 32);

  /** The whole of an SLtoVLMappingTable, with SL 0 in the top four bits. */
  public static final Column LANE_MAP = Column.packed("SLtoVL", 64, 1);

  /** The entries of a VLArbitrationTable, each as 256 × VL + weight. */
  public static final Column TURNS = new Column(new Field("VLArbitration", 4, 12), 16, 32);

  /** In the modifier of an SLtoVLMappingTable, for a switch with optimized programming. */
  public static final int ALL_INPUTS = 1 << 17;

  public static final int ALL_OUTPUTS = 1 << 16;

  public static final int LOW_PRIORITY_BLOCK = 1;
  public static final int HIGH_PRIORITY_BLOCK = 3;

  public static final int PORTS_PER_MASK = 16;

  private static final int POSITION_SHIFT = 28;
  private static final int MULTICAST_BLOCK_BITS = 0x1FF;

  private TableBlocks() {}

  /** The modifier for one block of multicast LIDs and one position: a group of 16 ports. */
  public static int multicastModifier(int block, int position) {
    return (position << POSITION_SHIFT) | block;
  }

  public static int multicastBlock(int modifier) {
    return modifier & MULTICAST_BLOCK_BITS;
  }

  public static int multicastPosition(int modifier) {
    return modifier >>> POSITION_SHIFT;
  }
}
