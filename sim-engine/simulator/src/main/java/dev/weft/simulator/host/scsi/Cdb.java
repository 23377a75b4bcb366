package dev.weft.simulator.host.scsi;

import java.nio.ByteBuffer;

/** A SCSI command descriptor block, padded to the 16 bytes in which SRP carries it. */
public final class Cdb {
  public static final int BYTES = 16;

  static final int TEST_UNIT_READY = 0x00;
  static final int REQUEST_SENSE = 0x03;
  static final int INQUIRY = 0x12;
  static final int MODE_SENSE_6 = 0x1A;
  static final int READ_CAPACITY_10 = 0x25;
  static final int READ_10 = 0x28;
  static final int WRITE_10 = 0x2A;
  static final int SYNCHRONIZE_CACHE_10 = 0x35;
  static final int MODE_SENSE_10 = 0x5A;
  static final int READ_16 = 0x88;
  static final int WRITE_16 = 0x8A;
  static final int SYNCHRONIZE_CACHE_16 = 0x91;
  static final int SERVICE_ACTION_IN = 0x9E;
  static final int REPORT_LUNS = 0xA0;
  static final int MAINTENANCE_IN = 0xA3;

  // Service actions.
  static final int READ_CAPACITY_16 = 0x10;
  static final int REPORT_TARGET_PORT_GROUPS = 0x0A;

  private static final int FORCE_UNIT_ACCESS = 0x08;
  private static final int PROTECTION = 0xE0;
  private static final long MOST_SHORT_ADDRESS = 0xFFFF_FFFFL;
  private static final int MOST_SHORT_COUNT = 0xFFFF;

  private final ByteBuffer bytes = ByteBuffer.allocate(BYTES);

  private Cdb() {}

  private Cdb(int opcode) {
    bytes.put(0, (byte) opcode);
  }

  /** Takes the next 16 bytes. */
  public static Cdb from(ByteBuffer source) {
    Cdb cdb = new Cdb();
    source.get(cdb.bytes.array());
    return cdb;
  }

  public static Cdb testUnitReady() {
    return new Cdb(TEST_UNIT_READY);
  }

  public static Cdb inquiry(int mostBytes) {
    Cdb cdb = new Cdb(INQUIRY);
    cdb.bytes.putShort(3, (short) mostBytes);
    return cdb;
  }

  /** Asks for a page of vital product data. */
  public static Cdb inquiry(int page, int mostBytes) {
    Cdb cdb = inquiry(mostBytes);
    cdb.bytes.put(1, (byte) 1).put(2, (byte) page);
    return cdb;
  }

  public static Cdb reportLuns(int mostBytes) {
    Cdb cdb = new Cdb(REPORT_LUNS);
    cdb.bytes.putInt(6, mostBytes);
    return cdb;
  }

  public static Cdb reportPortGroups(int mostBytes) {
    Cdb cdb = new Cdb(MAINTENANCE_IN);
    cdb.bytes.put(1, (byte) REPORT_TARGET_PORT_GROUPS).putInt(6, mostBytes);
    return cdb;
  }

  public static Cdb readCapacity() {
    Cdb cdb = new Cdb(SERVICE_ACTION_IN);
    cdb.bytes.put(1, (byte) READ_CAPACITY_16).putInt(10, Geometry.LONG_BYTES);
    return cdb;
  }

  public static Cdb read(long block, int count) {
    return transfer(READ_10, READ_16, block, count);
  }

  public static Cdb write(long block, int count) {
    return transfer(WRITE_10, WRITE_16, block, count);
  }

  /** For the whole volume. */
  public static Cdb synchronizeCache() {
    return new Cdb(SYNCHRONIZE_CACHE_10);
  }

  public void writeTo(ByteBuffer target) {
    target.put(bytes.array());
  }

  public boolean isWrite() {
    return opcode() == WRITE_10 || opcode() == WRITE_16;
  }

  public boolean isRead() {
    return opcode() == READ_10 || opcode() == READ_16;
  }

  /** Whether it only asks what is there, and so neither reports nor clears a unit attention. */
  public boolean isEnquiry() {
    return opcode() == INQUIRY || opcode() == REPORT_LUNS;
  }

  public boolean isRequestSense() {
    return opcode() == REQUEST_SENSE;
  }

  /** Whether a READ or a WRITE must not stop at a cache. */
  boolean forcesUnitAccess() {
    return (byteAt(1) & FORCE_UNIT_ACCESS) != 0;
  }

  /** Whether a READ or a WRITE asks for protection information. */
  boolean wantsProtection() {
    return (byteAt(1) & PROTECTION) != 0;
  }

  int opcode() {
    return byteAt(0);
  }

  int serviceAction() {
    return byteAt(1) & 0x1F;
  }

  /** Unsigned. */
  long block() {
    return isLong() ? bytes.getLong(2) : intAt(2);
  }

  long blockCount() {
    return isLong() ? intAt(10) : shortAt(7);
  }

  int byteAt(int offset) {
    return Byte.toUnsignedInt(bytes.get(offset));
  }

  int shortAt(int offset) {
    return Short.toUnsignedInt(bytes.getShort(offset));
  }

  long intAt(int offset) {
    return Integer.toUnsignedLong(bytes.getInt(offset));
  }

  private boolean isLong() {
    return opcode() >= READ_16;
  }

  private static Cdb transfer(int shortOpcode, int longOpcode, long block, int count) {
    boolean isShort = block >= 0 && block <= MOST_SHORT_ADDRESS && count <= MOST_SHORT_COUNT;
    Cdb cdb = new Cdb(isShort ? shortOpcode : longOpcode);
    if (isShort) {
      cdb.bytes.putInt(2, (int) block).putShort(7, (short) count);
    } else {
      cdb.bytes.putLong(2, block).putInt(10, count);
    }
    return cdb;
  }
}
