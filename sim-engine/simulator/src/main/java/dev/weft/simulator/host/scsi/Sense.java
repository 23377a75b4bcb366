package dev.weft.simulator.host.scsi;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Why a command ended in CHECK CONDITION.
 *
 * @param code the additional sense code, and then its qualifier
 */
public record Sense(int key, int code) {
  public static final int BYTES = 18;
  private static final int DESCRIPTOR_BYTES = 8;
  private static final int CURRENT_FIXED_FORMAT = 0x70;
  private static final int CURRENT_DESCRIPTOR_FORMAT = 0x72;
  private static final int KEY_OFFSET = 2;
  private static final int LENGTH_OFFSET = 7;
  private static final int CODE_OFFSET = 12;
  private static final int UNIT_ATTENTION = 0x6;

  static final Map<Sense, String> WORDS = new HashMap<>();

  public static final Sense NONE = named(0x0, 0x0000, "no sense: no additional sense information");
  public static final Sense TRANSITIONING =
      named(
          0x2,
          0x040A,
          "not ready: logical unit not accessible, asymmetric access state transition");
  public static final Sense STANDBY =
      named(0x2, 0x040B, "not ready: logical unit not accessible, target port in standby state");
  public static final Sense UNAVAILABLE =
      named(
          0x2, 0x040C, "not ready: logical unit not accessible, target port in unavailable state");
  public static final Sense WRITE_ERROR = named(0x3, 0x0C00, "medium error: write error");
  public static final Sense READ_ERROR = named(0x3, 0x1100, "medium error: unrecovered read error");
  public static final Sense INVALID_OPCODE =
      named(0x5, 0x2000, "illegal request: invalid command operation code");
  public static final Sense OUT_OF_RANGE =
      named(0x5, 0x2100, "illegal request: logical block address out of range");
  public static final Sense INVALID_FIELD =
      named(0x5, 0x2400, "illegal request: invalid field in CDB");
  public static final Sense NO_SUCH_LUN =
      named(0x5, 0x2500, "illegal request: logical unit not supported");
  public static final Sense NOTHING_SAVED =
      named(0x5, 0x3900, "illegal request: saving parameters not supported");
  public static final Sense POWERED_ON =
      named(0x6, 0x2900, "unit attention: power on, reset, or bus device reset occurred");
  public static final Sense WAS_RESET =
      named(0x6, 0x2903, "unit attention: bus device reset function occurred");
  public static final Sense ACCESS_CHANGED =
      named(0x6, 0x2A06, "unit attention: asymmetric access state changed");
  public static final Sense WRITE_PROTECTED = named(0x7, 0x2700, "data protect: write protected");
  public static final Sense NO_SPACE =
      named(0x7, 0x2707, "data protect: space allocation failed write protect");

  /** Takes either format. What is cut off counts as zeros. */
  public static Sense of(byte[] data) {
    ByteBuffer fields = ByteBuffer.wrap(Arrays.copyOf(data, BYTES));
    return (fields.get(0) & 0x7E) == CURRENT_DESCRIPTOR_FORMAT
        ? new Sense(fields.get(1) & 0xF, fields.getChar(2))
        : new Sense(fields.get(KEY_OFFSET) & 0xF, fields.getChar(CODE_OFFSET));
  }

  /** Such a command was not carried out, and may be sent again at once. */
  public boolean isUnitAttention() {
    return key == UNIT_ATTENTION;
  }

  /** In the fixed format. */
  public byte[] toBytes() {
    return ByteBuffer.allocate(BYTES)
        .put(0, (byte) CURRENT_FIXED_FORMAT)
        .put(KEY_OFFSET, (byte) key)
        .put(LENGTH_OFFSET, (byte) (BYTES - LENGTH_OFFSET - 1))
        .putShort(CODE_OFFSET, (short) code)
        .array();
  }

  byte[] inDescriptorFormat() {
    return ByteBuffer.allocate(DESCRIPTOR_BYTES)
        .put((byte) CURRENT_DESCRIPTOR_FORMAT)
        .put((byte) key)
        .putShort((short) code)
        .array();
  }

  @Override
  public String toString() {
    String words = WORDS.get(this);
    return words != null
        ? words
        : "sense key 0x%x, ASC 0x%02x, ASCQ 0x%02x".formatted(key, code >> Byte.SIZE, code & 0xFF);
  }

  private static Sense named(int key, int code, String words) {
    Sense sense = new Sense(key, code);
    WORDS.put(sense, words);
    return sense;
  }
}
