package dev.weft.management.mad.cc;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;
import java.math.BigInteger;

/** What all MADs of congestion control share, and the attributes that are too small for a class. */
public final class Cc {
  public static final int VERSION = 2;
  public static final int DATA_BYTES = 192;
  public static final int LOG_BYTES = 224;
  public static final int SERVICE_LEVELS = 16;

  /** The unit of timestamps and of the CCTI's timer. */
  public static final long TICK_NS = 1024;

  /** A mask has a bit for each port of a switch. */
  public static final int MASK_BYTES = 32;

  public static final Layout HEADER = new Layout();
  public static final Field KEY = HEADER.field("CC_Key", 192, 64);

  public static final Layout INFO = new Layout();
  public static final Field CAPABILITIES = INFO.field("CongestionInfo", 0, 16);
  public static final Field TABLE_BLOCKS = INFO.field("ControlTableCap", 16, 8);

  public static final Layout TIMESTAMP = new Layout();
  public static final Field TIME = TIMESTAMP.field("Timestamp", 0, 32);

  private Cc() {}

  /** A mask of ports as a number, in which port 0 is the lowest bit. */
  public static BigInteger readMask(Struct mask) {
    return new BigInteger(1, mask.toByteArray());
  }

  public static void writeMask(Struct mask, BigInteger ports) {
    byte[] bytes = new byte[MASK_BYTES];
    for (int i = 0; i < MASK_BYTES; i++) {
      bytes[MASK_BYTES - 1 - i] = ports.shiftRight(i * Byte.SIZE).byteValue();
    }
    mask.copyFrom(bytes, 0);
  }
}
