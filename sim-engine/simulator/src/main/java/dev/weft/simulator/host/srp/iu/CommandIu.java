package dev.weft.simulator.host.srp.iu;

import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Luns;
import java.nio.ByteBuffer;

/** SRP_CMD, with data in one direction at most. {@code isOut} is toward the target. */
public record CommandIu(long tag, int lun, Cdb cdb, boolean isOut, DataBuffer buffer) {
  public static final int HEADER_BYTES = 48;

  private static final int FORMATS = 5;
  private static final int OUT_COUNT = 6;
  private static final int IN_COUNT = 7;
  private static final int CDB = 32;
  private static final int OUT_SHIFT = 4;

  public static CommandIu of(byte[] unit) {
    ByteBuffer in = ByteBuffer.wrap(unit).position(CDB);
    boolean isOut = unit[FORMATS] >> OUT_SHIFT != 0;
    return new CommandIu(
        in.getLong(Iu.TAG),
        Luns.fromWire(in.getLong(Iu.LUN)),
        Cdb.from(in),
        isOut,
        DataBuffer.from(
            in,
            unit[FORMATS] >> (isOut ? OUT_SHIFT : 0),
            Byte.toUnsignedInt(unit[isOut ? OUT_COUNT : IN_COUNT])));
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
