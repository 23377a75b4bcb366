package dev.weft.management.mad.sa;

import dev.weft.management.mad.smp.Smp;

/**
 * One block of a port's P_Key table. saquery prints BlockNum with its bytes swapped. OpenSM hides
 * that by sending the field in its host's byte order.
 */
public final class PartitionTableRecord {
  public static final RecordType TYPE = new RecordType("P_KeyTableRecord", 0x0033);
  public static final Component LID = TYPE.component("LID", 16);
  public static final Component BLOCK = TYPE.component("BlockNum", 16);
  public static final Component PORT = TYPE.component("PortNum", 8);
  public static final EmbeddedAttribute TABLE = TYPE.reserved(24).embed(Smp.DATA_BYTES);

  private PartitionTableRecord() {}
}
