package dev.weft.simulator.host.srp.iu;

import dev.weft.simulator.host.scsi.Luns;
import java.nio.ByteBuffer;

/** SRP_TSK_MGMT. Only {@link #ABORT_TASK} uses {@code taskTag}. */
public record TaskIu(long tag, int lun, int function, long taskTag) {
  public static final int ABORT_TASK = 0x01;
  public static final int ABORT_TASK_SET = 0x02;
  public static final int CLEAR_TASK_SET = 0x04;
  public static final int RESET_LOGICAL_UNIT = 0x08;

  // The codes of a response.
  public static final int COMPLETE = 0;
  public static final int NOT_SUPPORTED = 4;
  public static final int FAILED = 5;

  static final int BYTES = 48;
  private static final int FUNCTION = 30;
  private static final int TASK_TAG = 32;

  public static TaskIu of(byte[] unit) {
    ByteBuffer in = ByteBuffer.wrap(unit);
    return new TaskIu(
        in.getLong(Iu.TAG),
        Luns.fromWire(in.getLong(Iu.LUN)),
        Byte.toUnsignedInt(unit[FUNCTION]),
        in.getLong(TASK_TAG));
  }

  /**
   * Whether it ends a command that came before it on its own channel. Such a one gets no response.
   */
  public boolean covers(long commandTag, int commandLun) {
    return commandLun == lun && (function != ABORT_TASK || commandTag == taskTag);
  }

  public byte[] toBytes() {
    return ByteBuffer.wrap(Iu.blank(Iu.TASK_MANAGEMENT, tag, BYTES))
        .putLong(Iu.LUN, Luns.toWire(lun))
        .put(FUNCTION, (byte) function)
        .putLong(TASK_TAG, taskTag)
        .array();
  }
}
