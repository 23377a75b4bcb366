package dev.weft.management.mad;

/**
 * One management datagram, or a whole RMPP message, and the address of the port at the other end.
 * The buffer is reused: whoever is handed one copies what it wants to keep.
 */
public final class Mad {
  public static final int BYTES = 256;
  public static final int VERSION = 1;

  public static final Layout HEADER = new Layout();
  public static final Field BASE_VERSION = HEADER.field("MadBaseVersion", 0, 8);
  public static final Field CLASS = HEADER.field("MadMgmtClass", 8, 8);
  public static final Field CLASS_VERSION = HEADER.field("MadClassVersion", 16, 8);
  public static final Field IS_RESPONSE = HEADER.field("MadIsResponse", 24, 1);
  public static final Field METHOD = HEADER.field("MadMethod", 25, 7);
  public static final Field STATUS = HEADER.field("MadStatus", 32, 16);
  public static final Field TRANSACTION_ID = HEADER.field("MadTRID", 64, 64);
  public static final Field ATTRIBUTE = HEADER.field("MadAttr", 128, 16);
  public static final Field MODIFIER = HEADER.field("MadModifier", 160, 32);

  /** Also the method of the response to a Get or a Set, which has {@link #IS_RESPONSE} set. */
  public static final int GET = 0x01;

  public static final int SET = 0x02;
  public static final int TRAP = 0x05;
  public static final int TRAP_REPRESS = 0x07;

  private static final int SMP_DATA_OFFSET = 64;
  private static final int SMP_DATA_BYTES = 64;

  private final byte[] bytes;
  private final Struct smpData;
  private final int length;
  private int remoteLid;
  private ServiceAddress service = ServiceAddress.DEFAULT;

  public Mad() {
    this(BYTES);
  }

  /** An RMPP message has one header and then all its data, so it may be shorter or longer. */
  public Mad(int length) {
    this.length = length;
    bytes = new byte[Math.max(length, BYTES)];
    smpData = new Struct(bytes, SMP_DATA_OFFSET, SMP_DATA_BYTES);
  }

  public int length() {
    return length;
  }

  public int get(Field field) {
    return (int) field.read(bytes, 0, 0);
  }

  public long getLong(Field field) {
    return field.read(bytes, 0, 0);
  }

  public Mad set(Field field, long value) {
    field.write(bytes, 0, 0, value);
    return this;
  }

  /** Says what kind of message this is. */
  public Mad header(int managementClass, int classVersion, int method, int attribute) {
    return set(BASE_VERSION, VERSION)
        .set(CLASS, managementClass)
        .set(CLASS_VERSION, classVersion)
        .set(METHOD, method)
        .set(ATTRIBUTE, attribute);
  }

  public boolean isResponse() {
    return get(IS_RESPONSE) != 0;
  }

  /** Whether this goes back to the sender of another MAD, and so keeps that one's id. */
  public boolean answersAnother() {
    return isResponse() || get(METHOD) == TRAP_REPRESS;
  }

  /** Turns a request of a general service into its response, in place. */
  public Mad respond(int status) {
    return set(METHOD, get(METHOD) == SET ? GET : get(METHOD))
        .set(IS_RESPONSE, 1)
        .set(STATUS, status);
  }

  /** The attribute that an SMP carries. */
  public Struct smpData() {
    return smpData;
  }

  /** The datagram as it crosses the wire; not a copy. */
  public byte[] bytes() {
    return bytes;
  }

  /** Where this goes when it is sent, and where it came from when it is received. */
  public int remoteLid() {
    return remoteLid;
  }

  public Mad remoteLid(int lid) {
    remoteLid = lid;
    return this;
  }

  /** The rest of the other end's address. A response goes back to where its request came from. */
  public ServiceAddress service() {
    return service;
  }

  public Mad service(ServiceAddress address) {
    service = address;
    return this;
  }

  public Mad clear() {
    new Struct(bytes, 0, bytes.length).clear();
    remoteLid = 0;
    service = ServiceAddress.DEFAULT;
    return this;
  }

  public Mad copyFrom(Mad source) {
    System.arraycopy(source.bytes, 0, bytes, 0, source.bytes.length);
    service = source.service;
    remoteLid = source.remoteLid;
    return this;
  }
}
