package dev.weft.management.mad.sa;

import dev.weft.management.mad.smp.Smp;

/** One block of a switch's multicast forwarding table, for one group of 16 ports. */
public final class MftRecord {
  public static final RecordType TYPE = new RecordType("MFTRecord", 0x0017);
  public static final Component LID = TYPE.component("LID", 16);
  public static final Component POSITION = TYPE.component("Position", 4);
  public static final Component BLOCK = TYPE.reserved(3).component("BlockNum", 9);
  public static final EmbeddedAttribute TABLE = TYPE.reserved(32).embed(Smp.DATA_BYTES);

  private MftRecord() {}
}
