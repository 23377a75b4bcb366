package dev.weft.simulator.host.scsi;

import java.nio.ByteBuffer;
import java.util.stream.Stream;

/**
 * Why a command ended in CHECK CONDITION: a sense key, and an additional code with its qualifier.
 */
public enum Sense {
  WRITE_ERROR(0x3, 0x0C00, "medium error: write error"),
  READ_ERROR(0x3, 0x1100, "medium error: unrecovered read error"),
  INVALID_OPCODE(0x5, 0x2000, "illegal request: invalid command operation code"),
  OUT_OF_RANGE(0x5, 0x2100, "illegal request: logical block address out of range"),
  INVALID_FIELD(0x5, 0x2400, "illegal request: invalid field in CDB"),
  NO_SUCH_LUN(0x5, 0x2500, "illegal request: logical unit not supported"),
  WAS_RESET(0x6, 0x2903, "unit attention: bus device reset function occurred"),
  WRITE_PROTECTED(0x7, 0x2700, "data protect: write protected"),
  NO_SPACE(0x7, 0x2707, "data protect: space allocation failed write protect");

  public static final int BYTES = 18;

  private static final int CURRENT_FIXED_FORMAT = 0x70;
  private static final int KEY_OFFSET = 2;
  private static final int LENGTH_OFFSET = 7;
  private static final int CODE_OFFSET = 12;

  private final int key;
  private final int code;
  private final String words;

  Sense(int key, int code, String words) {
    this.key = key;
    this.code = code;
    this.words = words;
  }

  public static Sense of(byte[] data) {
    int code = Short.toUnsignedInt(ByteBuffer.wrap(data).getShort(CODE_OFFSET));
    return Stream.of(values())
        .filter(sense -> sense.key == data[KEY_OFFSET] && sense.code == code)
        .findFirst()
        .orElseThrow();
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(BYTES)
        .put(0, (byte) CURRENT_FIXED_FORMAT)
        .put(KEY_OFFSET, (byte) key)
        .put(LENGTH_OFFSET, (byte) (BYTES - LENGTH_OFFSET - 1))
        .putShort(CODE_OFFSET, (short) code)
        .array();
  }

  @Override
  public String toString() {
    return words;
  }
}
