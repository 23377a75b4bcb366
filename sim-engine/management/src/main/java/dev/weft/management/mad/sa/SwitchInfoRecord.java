package dev.weft.management.mad.sa;

/** One for each switch. */
public final class SwitchInfoRecord {
  public static final RecordType TYPE = new RecordType("SwitchInfoRecord", 0x0014);
  public static final Component LID = TYPE.component("LID", 16);
  public static final EmbeddedAttribute INFO = TYPE.reserved(16).embed(20);

  private SwitchInfoRecord() {}
}
