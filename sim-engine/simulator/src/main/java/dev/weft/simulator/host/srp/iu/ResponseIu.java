package dev.weft.simulator.host.srp.iu;

import dev.weft.simulator.host.scsi.Sense;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * SRP_RSP, to a command or to task management.
 *
 * @param credits what it adds to the request limit
 * @param unusedOut how much of the data-out buffer was not read
 * @param unusedIn how much of the data-in buffer was not filled; negative if it was too small
 */
public record ResponseIu(
    long tag,
    int credits,
    int status,
    int unusedOut,
    int unusedIn,
    Optional<Sense> sense,
    OptionalInt taskCode) {
  public static final int GOOD = 0x00;
  public static final int CHECK_CONDITION = 0x02;
  public static final int BUSY = 0x08;
  public static final int TASK_SET_FULL = 0x28;
  public static final int TASK_ABORTED = 0x40;

  private static final int HEADER_BYTES = 36;

  public static final int MOST_BYTES = HEADER_BYTES + Sense.BYTES;

  private static final int CREDITS = 4;
  private static final int FLAGS = 18;
  private static final int CODE_LENGTH = 32;
  private static final int HAS_CODE = 1;
  private static final int HAS_SENSE = 1 << 1;
  private static final int OUT_UNDER = 1 << 3;
  private static final int IN_OVER = 1 << 4;
  private static final int IN_UNDER = 1 << 5;

  public static ResponseIu ofTask(long tag, int credits, int code) {
    return new ResponseIu(tag, credits, GOOD, 0, 0, Optional.empty(), OptionalInt.of(code));
  }

  public static ResponseIu of(byte[] unit) {
    ByteBuffer in = ByteBuffer.wrap(unit).position(FLAGS);
    int flags = in.get();
    int senseAt = HEADER_BYTES + ((flags & HAS_CODE) == 0 ? 0 : in.getInt(CODE_LENGTH));
    return new ResponseIu(
        in.getLong(Iu.TAG),
        in.getInt(CREDITS),
        in.get(),
        in.getInt(),
        (flags & IN_OVER) == 0 ? in.getInt() : -in.getInt(),
        (flags & HAS_SENSE) == 0
            ? Optional.empty()
            : Optional.of(Sense.of(Arrays.copyOfRange(unit, senseAt, unit.length))),
        (flags & HAS_CODE) == 0 ? OptionalInt.empty() : OptionalInt.of(in.getInt(HEADER_BYTES)));
  }

  public byte[] toBytes() {
    int senseBytes = sense.isPresent() ? Sense.BYTES : 0;
    int codeBytes = taskCode.isPresent() ? Integer.BYTES : 0;
    int flags =
        (codeBytes > 0 ? HAS_CODE : 0)
            | (senseBytes > 0 ? HAS_SENSE : 0)
            | (unusedOut > 0 ? OUT_UNDER : 0)
            | (unusedIn > 0 ? IN_UNDER : 0)
            | (unusedIn < 0 ? IN_OVER : 0);
    ByteBuffer out =
        ByteBuffer.wrap(Iu.blank(Iu.RESPONSE, tag, HEADER_BYTES + codeBytes + senseBytes))
            .putInt(CREDITS, credits)
            .position(FLAGS)
            .put((byte) flags)
            .put((byte) status)
            .putInt(unusedOut)
            .putInt(Math.abs(unusedIn))
            .putInt(senseBytes)
            .putInt(codeBytes);
    taskCode.ifPresent(out::putInt);
    sense.ifPresent(cause -> out.put(cause.toBytes()));
    return out.array();
  }
}
