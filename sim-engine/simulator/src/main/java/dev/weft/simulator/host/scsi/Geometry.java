package dev.weft.simulator.host.scsi;

import java.nio.ByteBuffer;

/** A volume's size, and the two forms in which READ CAPACITY gives it. */
public record Geometry(long blocks, int blockBytes) {
  public static final int LONG_BYTES = 32;

  private static final int SHORT_BYTES = 8;

  public static Geometry ofLongForm(byte[] data) {
    ByteBuffer fields = ByteBuffer.wrap(data);
    return new Geometry(fields.getLong() + 1, fields.getInt());
  }

  public long bytes() {
    return blocks * blockBytes;
  }

  byte[] longForm() {
    return ByteBuffer.allocate(LONG_BYTES).putLong(blocks - 1).putInt(blockBytes).array();
  }

  /** A last address of all ones tells the initiator to ask for the long form. */
  byte[] shortForm() {
    return ByteBuffer.allocate(SHORT_BYTES)
        .putInt((int) Math.min(blocks - 1, 0xFFFF_FFFFL))
        .putInt(blockBytes)
        .array();
  }
}
