package dev.weft.management.mad;

/** What an agent of a general service can do. Every class has it, as attribute 1. */
public final class ClassPortInfo {
  public static final int ATTRIBUTE = 0x0001;

  public static final Layout LAYOUT = new Layout();
  public static final Field BASE_VERSION = LAYOUT.field("BaseVersion", 0, 8);
  public static final Field CLASS_VERSION = LAYOUT.field("ClassVersion", 8, 8);
  public static final Field CAPABILITIES = LAYOUT.field("CapabilityMask", 16, 16);
  public static final Field CAPABILITIES_2 = LAYOUT.field("CapabilityMask2", 32, 27);

  /** As 4.096 µs × 2^n. */
  public static final Field RESPONSE_TIME = LAYOUT.field("RespTimeVal", 59, 5);

  private ClassPortInfo() {}
}
