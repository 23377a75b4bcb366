package dev.weft.management.mad.sa;

/** One for each direction of each link. */
public final class LinkRecord {
  public static final RecordType TYPE = new RecordType("LinkRecord", 0x0020);
  public static final Component FROM_LID = TYPE.component("FromLID", 16);
  public static final Component FROM_PORT = TYPE.component("FromPort", 8);
  public static final Component TO_PORT = TYPE.component("ToPort", 8);
  public static final Component TO_LID = TYPE.component("ToLID", 16);

  private LinkRecord() {}
}
