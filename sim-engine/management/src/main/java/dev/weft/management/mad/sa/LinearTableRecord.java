package dev.weft.management.mad.sa;

import dev.weft.management.mad.smp.Smp;

/** One block of a switch's linear forwarding table. */
public final class LinearTableRecord {
  public static final RecordType TYPE = new RecordType("LFTRecord", 0x0015);
  public static final Component LID = TYPE.component("LID", 16);
  public static final Component BLOCK = TYPE.component("BlockNum", 16);
  public static final EmbeddedAttribute TABLE = TYPE.reserved(32).embed(Smp.DATA_BYTES);

  private LinearTableRecord() {}
}
