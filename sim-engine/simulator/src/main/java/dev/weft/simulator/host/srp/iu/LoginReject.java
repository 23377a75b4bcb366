package dev.weft.simulator.host.srp.iu;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.Stream;

/** The reasons of SRP_LOGIN_REJ. */
public enum LoginReject {
  CANNOT_ESTABLISH(0x1_0000, "the target cannot establish a channel"),
  NO_RESOURCES(0x1_0001, "the target port is disabled or out of resources"),
  REQUEST_TOO_LONG(
      0x1_0002,
      "the requests would be longer than the target takes; lower cmd_sg_entries or max_it_iu_size"),
  WRONG_TARGET(0x1_0003, "the port has no target with this id_ext, ioc_guid and io_class"),
  DESCRIPTOR_FORMAT(0x1_0004, "the target does not support a descriptor format that was asked for"),
  NO_MULTI_CHANNEL(0x1_0005, "the target takes only one channel from an initiator"),
  CHANNEL_LIMIT(
      0x1_0006,
      "the initiator is not on the target's access list, or has all the channels that it may");

  private static final int BYTES = 32;
  private static final int REASON = 4;
  private static final int FORMATS = 24;

  private final int code;
  private final String words;

  LoginReject(int code, String words) {
    this.code = code;
    this.words = words;
  }

  /** Empty if the private data of a REJ is something else. */
  public static Optional<LoginReject> of(byte[] unit) {
    return Stream.of(values())
        .filter(
            reason ->
                unit.length >= BYTES
                    && Iu.opcode(unit) == Iu.LOGIN_REJECT
                    && ByteBuffer.wrap(unit).getInt(REASON) == reason.code)
        .findFirst();
  }

  public byte[] toBytes(long tag, int formats) {
    return ByteBuffer.wrap(Iu.blank(Iu.LOGIN_REJECT, tag, BYTES))
        .putInt(REASON, code)
        .putShort(FORMATS, (short) formats)
        .array();
  }

  @Override
  public String toString() {
    return "%s (reason 0x%08x)".formatted(words, code);
  }
}
