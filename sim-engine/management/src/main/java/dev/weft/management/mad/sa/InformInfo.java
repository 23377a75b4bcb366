package dev.weft.management.mad.sa;

/** A subscription to notices. A component of all ones stands for any value. */
public final class InformInfo {
  public static final RecordType TYPE = new RecordType("InformInfo", 0x0003);

  /** The issuer of the notices. If it is zero, the range of LIDs counts instead. */
  public static final Component GID = TYPE.component("GID", 128);

  public static final Component FIRST_LID = TYPE.component("LIDRangeBegin", 16);

  /** 0 if the range is one LID. */
  public static final Component LAST_LID = TYPE.component("LIDRangeEnd", 16);

  public static final Component IS_GENERIC = TYPE.reserved(16).component("IsGeneric", 8);
  public static final Component SUBSCRIBE = TYPE.component("Subscribe", 8);
  public static final Component NOTICE_TYPE = TYPE.component("Type", 16);

  /** For a vendor's notices, the device id. */
  public static final Component TRAP_NUMBER = TYPE.component("TrapNumber", 16);

  public static final Component QUEUE_PAIR = TYPE.component("QPN", 24);
  public static final Component RESPONSE_TIME = TYPE.reserved(3).component("RespTimeValue", 5);

  /** For a vendor's notices, the vendor id. */
  public static final Component PRODUCER = TYPE.reserved(8).component("ProducerType", 24);

  private InformInfo() {}
}
