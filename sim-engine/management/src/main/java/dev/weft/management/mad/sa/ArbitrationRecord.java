package dev.weft.management.mad.sa;

import dev.weft.management.mad.smp.Smp;

/** One block of a port's VL arbitration table. */
public final class ArbitrationRecord {
  public static final RecordType TYPE = new RecordType("VLArbitrationTableRecord", 0x0036);
  public static final Component LID = TYPE.component("LID", 16);
  public static final Component PORT = TYPE.component("OutputPortNum", 8);
  public static final Component BLOCK = TYPE.component("BlockNum", 8);
  public static final EmbeddedAttribute TABLE = TYPE.reserved(32).embed(Smp.DATA_BYTES);

  private ArbitrationRecord() {}
}
