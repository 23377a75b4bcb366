package dev.weft.simulator.host.srp.iu;

import dev.weft.management.mad.Struct;
import java.nio.ByteBuffer;

/** What SRP's information units share. Their layouts are those of Linux's include/scsi/srp.h. */
public final class Iu {
  public static final int LOGIN_REQUEST = 0x00;
  public static final int TASK_MANAGEMENT = 0x01;
  public static final int COMMAND = 0x02;
  public static final int INITIATOR_LOGOUT = 0x03;
  public static final int TARGET_LOGOUT = 0x80;
  public static final int LOGIN_RESPONSE = 0xC0;
  public static final int RESPONSE = 0xC1;
  public static final int LOGIN_REJECT = 0xC2;

  // The bits by which a login names the formats of descriptors.
  public static final int DIRECT = 1 << 1;
  public static final int INDIRECT = 1 << 2;

  static final int TAG = 8;
  static final int LUN = 20;

  private static final int LOGOUT_BYTES = 16;

  private Iu() {}

  public static int opcode(byte[] unit) {
    return Byte.toUnsignedInt(unit[0]);
  }

  /** Whether it is a command or task management, and can be read. */
  public static boolean isWholeRequest(byte[] unit) {
    return unit.length >= TaskIu.BYTES
        && (opcode(unit) == TASK_MANAGEMENT
            || (opcode(unit) == COMMAND && CommandIu.isWhole(unit)));
  }

  /** Either side's logout. The target's has room for a reason, and 0 gives none. */
  public static byte[] logout(int opcode) {
    return blank(opcode, 0, LOGOUT_BYTES);
  }

  /** A unit as the private data of a CM message. */
  public static Struct asPrivateData(byte[] unit) {
    return new Struct(unit, 0, unit.length);
  }

  static byte[] blank(int opcode, long tag, int bytes) {
    return ByteBuffer.allocate(bytes).put(0, (byte) opcode).putLong(TAG, tag).array();
  }
}
