package dev.weft.simulator.host.srp.iu;

import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Luns;
import java.nio.ByteBuffer;
import java.util.OptionalInt;

/** SRP_CMD, with data in one direction at most. {@code isOut} is toward the target. */
public record CommandIu(long tag, int lun, Cdb cdb, boolean isOut, DataBuffer buffer) {
  public static final int HEADER_BYTES = 48;

  private static final int FORMATS = 5;
  private static final int OUT_COUNT = 6;
  private static final int IN_COUNT = 7;
  private static final int MORE_CDB = 31;
  private static final int CDB = 32;
  private static final int OUT_SHIFT = 4;

  public static CommandIu of(byte[] unit) {
    ByteBuffer in = ByteBuffer.wrap(unit).position(CDB);

    return new CommandIu(
        in.getLong(Iu.TAG),
        Luns.fromWire(in.getLong(Iu.LUN)),
        Cdb.from(in),
        isOut(unit),
        DataBuffer.from(in.position(bufferAt(unit)), format(unit), count(unit)));
  }

  /** Whether it has all the descriptors that its header announces. */
  static boolean isWhole(byte[] unit) {
    if (unit.length < HEADER_BYTES) {
      return false;
    }
    OptionalInt bytes = DataBuffer.wireBytes(format(unit), count(unit));
    return bytes.isPresent() && unit.length >= bufferAt(unit) + bytes.getAsInt();
  }

  private static boolean isOut(byte[] unit) {
    return unit[FORMATS] >> OUT_SHIFT != 0;
  }

  private static int format(byte[] unit) {
    return unit[FORMATS] >> (isOut(unit) ? OUT_SHIFT : 0);
  }

  private static int count(byte[] unit) {
    return Byte.toUnsignedInt(unit[isOut(unit) ? OUT_COUNT : IN_COUNT]);
  }

  /** The descriptors follow the rest of a CDB that is longer than 16 bytes. */
  private static int bufferAt(byte[] unit) {
    return HEADER_BYTES + (unit[MORE_CDB] & 0xFC);
  }

  public byte[] toBytes() {
    ByteBuffer out =
        ByteBuffer.wrap(Iu.blank(Iu.COMMAND, tag, HEADER_BYTES + buffer.wireBytes()))
            .put(FORMATS, (byte) (buffer.format() << (isOut ? OUT_SHIFT : 0)))
            .put(
                isOut ? OUT_COUNT : IN_COUNT,
                (byte) (buffer.table().isPresent() ? buffer.listed().size() : 0))
            .putLong(Iu.LUN, Luns.toWire(lun))
            .position(CDB);
    cdb.writeTo(out);
    buffer.writeTo(out);
    return out.array();
  }
}
