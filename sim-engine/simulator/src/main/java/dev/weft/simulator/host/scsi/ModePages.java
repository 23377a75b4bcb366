package dev.weft.simulator.host.scsi;

import java.nio.ByteBuffer;

/** What MODE SENSE returns. Nothing in it can be changed, and nothing is saved. */
final class ModePages {
  private static final int CACHING = 0x08;
  private static final int CONTROL = 0x0A;
  private static final int ALL_PAGES = 0x3F;
  private static final int ALL_SUBPAGES = 0xFF;

  // The values of the page control field.
  private static final int CHANGEABLE = 1;
  private static final int SAVED = 3;

  // Bits of the command.
  private static final int NO_BLOCK_DESCRIPTOR = 0x08;
  private static final int TAKES_LONG_DESCRIPTOR = 0x10;

  // Bits of the header and the pages.
  private static final int WRITE_PROTECT = 0x80;
  private static final int DPO_FUA = 0x10;
  private static final byte WRITE_CACHE = 0x04;
  private static final byte UNRESTRICTED_REORDERING = 0x10;
  private static final byte TASK_ABORTED_STATUS = 0x40;

  private static final int CACHING_BYTES = 20;
  private static final int CONTROL_BYTES = 12;
  private static final int SHORT_DESCRIPTOR_BYTES = 8;
  private static final int LONG_DESCRIPTOR_BYTES = 16;

  private ModePages() {}

  static DeviceServer.Answer answer(LogicalUnit unit, Cdb cdb) {
    int control = cdb.byteAt(2) >> 6;
    int page = cdb.byteAt(2) & ALL_PAGES;
    if ((page != CACHING && page != CONTROL && page != ALL_PAGES)
        || (cdb.byteAt(3) != 0 && cdb.byteAt(3) != ALL_SUBPAGES)) {
      return DeviceServer.Answer.of(Sense.INVALID_FIELD);
    }
    if (control == SAVED) {
      return DeviceServer.Answer.of(Sense.NOTHING_SAVED);
    }
    boolean isTen = cdb.opcode() == Cdb.MODE_SENSE_10;
    byte[] descriptor =
        (cdb.byteAt(1) & NO_BLOCK_DESCRIPTOR) != 0
            ? new byte[0]
            : blockDescriptor(
                unit.volume().geometry(), isTen && (cdb.byteAt(1) & TAKES_LONG_DESCRIPTOR) != 0);
    byte[] pages = pages(page, control != CHANGEABLE, unit.medium().hasWriteCache());
    byte flags = (byte) (DPO_FUA | (unit.volume().isReadOnly() ? WRITE_PROTECT : 0));
    ByteBuffer data = ByteBuffer.allocate((isTen ? 8 : 4) + descriptor.length + pages.length);
    if (isTen) {
      data.putShort((short) (data.capacity() - Short.BYTES))
          .put((byte) 0)
          .put(flags)
          .put((byte) (descriptor.length == LONG_DESCRIPTOR_BYTES ? 1 : 0))
          .put((byte) 0)
          .putShort((short) descriptor.length);
    } else {
      data.put((byte) (data.capacity() - 1)).put((byte) 0).put(flags).put((byte) descriptor.length);
    }
    return DeviceServer.Answer.of(
        data.put(descriptor).put(pages).array(), isTen ? cdb.shortAt(7) : cdb.byteAt(4));
  }

  private static byte[] blockDescriptor(Geometry geometry, boolean isLong) {
    return isLong
        ? ByteBuffer.allocate(LONG_DESCRIPTOR_BYTES)
            .putLong(geometry.blocks())
            .putInt(0)
            .putInt(geometry.blockBytes())
            .array()
        : ByteBuffer.allocate(SHORT_DESCRIPTOR_BYTES)
            .putInt((int) Math.min(geometry.blocks(), 0xFFFF_FFFFL))
            .putInt(geometry.blockBytes())
            .array();
  }

  /** Without their values, the pages are the mask of what may be changed. */
  private static byte[] pages(int wanted, boolean hasValues, boolean hasWriteCache) {
    byte[] caching = blank(CACHING, CACHING_BYTES);
    byte[] control = blank(CONTROL, CONTROL_BYTES);
    if (hasValues) {
      caching[2] = hasWriteCache ? WRITE_CACHE : 0;
      control[3] = UNRESTRICTED_REORDERING;
      control[5] = TASK_ABORTED_STATUS;
    }
    return switch (wanted) {
      case CACHING -> caching;
      case CONTROL -> control;
      default ->
          ByteBuffer.allocate(CACHING_BYTES + CONTROL_BYTES).put(caching).put(control).array();
    };
  }

  private static byte[] blank(int code, int bytes) {
    return ByteBuffer.allocate(bytes).put((byte) code).put((byte) (bytes - 2)).array();
  }
}
