package dev.weft.simulator.host.srp.iu;

import java.nio.ByteBuffer;

/**
 * SRP_LOGIN_RSP.
 *
 * @param credits the channel's first request limit
 * @param others what became of earlier channels between the same two ports
 */
public record LoginResponse(
    long tag, int credits, int requestBytes, int responseBytes, int formats, Others others) {
  /** In the order of their codes. */
  public enum Others {
    NONE,
    CLOSED,
    KEPT
  }

  private static final int BYTES = 52;
  private static final int CREDITS = 4;
  private static final int LENGTHS = 16;

  /** Linux's target uses another bit of these flags, for immediate data. */
  private static final int OTHERS_MASK = 0x3;

  public static LoginResponse of(byte[] unit) {
    ByteBuffer in = ByteBuffer.wrap(unit).position(LENGTHS);
    return new LoginResponse(
        in.getLong(Iu.TAG),
        in.getInt(CREDITS),
        in.getInt(),
        in.getInt(),
        in.getChar(),
        Others.values()[in.get() & OTHERS_MASK]);
  }

  @SuppressWarnings("EnumOrdinal")
  public byte[] toBytes() {
    return ByteBuffer.wrap(Iu.blank(Iu.LOGIN_RESPONSE, tag, BYTES))
        .putInt(CREDITS, credits)
        .position(LENGTHS)
        .putInt(requestBytes)
        .putInt(responseBytes)
        .putShort((short) formats)
        .put((byte) others.ordinal())
        .array();
  }
}
