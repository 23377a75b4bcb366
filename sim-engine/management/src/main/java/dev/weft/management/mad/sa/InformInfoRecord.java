package dev.weft.management.mad.sa;

/** A subscription and its subscriber. */
public final class InformInfoRecord {
  public static final RecordType TYPE = new RecordType("InformInfoRecord", 0x00F3);
  public static final Component SUBSCRIBER = TYPE.component("SubscriberGID", 128);

  /** Tells the subscriptions of one subscriber apart. */
  public static final Component NUMBER = TYPE.component("Enum", 16);

  /** An {@link InformInfo}, padded. The mask bits of its components start at this one's. */
  public static final Component INFO = TYPE.reserved(48).component("InformInfo", 320);

  private InformInfoRecord() {}
}
