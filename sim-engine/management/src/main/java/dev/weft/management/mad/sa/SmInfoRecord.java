package dev.weft.management.mad.sa;

import dev.weft.management.mad.smp.SmInfo;

/** One for each subnet manager. */
public final class SmInfoRecord {
  public static final RecordType TYPE = new RecordType("SMInfoRecord", 0x0018);
  public static final Component LID = TYPE.component("LID", 16);
  public static final EmbeddedAttribute INFO = TYPE.reserved(16).embed(21, SmInfo.LAYOUT.fields());

  private SmInfoRecord() {}
}
