package dev.weft.management.mad.sa;

/** A service that a port offers. Its id, GID and P_Key together identify it. */
public final class ServiceRecord {
  public static final RecordType TYPE = new RecordType("ServiceRecord", 0x0031);
  public static final Component ID = TYPE.component("ServiceID", 64);
  public static final Component GID = TYPE.component("ServiceGID", 128);
  public static final Component P_KEY = TYPE.component("ServiceP_Key", 16);

  /** The seconds that are left, or {@link #FOR_EVER}. */
  public static final Component LEASE = TYPE.reserved(16).component("ServiceLease", 32);

  public static final Component KEY = TYPE.component("ServiceKey", 128);
  public static final Component NAME = TYPE.component("ServiceName", 512);

  public static final long FOR_EVER = 0xFFFF_FFFFL;

  static {
    // The service's own data: 128 bits in words of each size, every word a component.
    for (int bits = Byte.SIZE; bits <= Long.SIZE; bits *= 2) {
      for (int word = 1; word <= 128 / bits; word++) {
        TYPE.component("ServiceData" + bits + "." + word, bits);
      }
    }
  }

  private ServiceRecord() {}
}
