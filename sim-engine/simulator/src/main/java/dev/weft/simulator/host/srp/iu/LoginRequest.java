package dev.weft.simulator.host.srp.iu;

import dev.weft.simulator.host.scsi.PortId;
import java.nio.ByteBuffer;

/**
 * SRP_LOGIN_REQ.
 *
 * @param requestBytes the longest unit that the initiator wants to send
 * @param addsChannel if not, the target first closes the channels between the same two ports
 */
public record LoginRequest(
    long tag, int requestBytes, int formats, boolean addsChannel, PortId initiator, PortId target) {
  public static final int BYTES = 64;

  private static final int LENGTH = 16;
  private static final int FORMATS = 24;
  private static final int FLAGS = 26;
  private static final int PORT_IDS = 32;
  private static final int MULTI_CHANNEL_MASK = 0x3;

  public static LoginRequest of(byte[] unit) {
    ByteBuffer in = ByteBuffer.wrap(unit).position(PORT_IDS);
    return new LoginRequest(
        in.getLong(Iu.TAG),
        in.getInt(LENGTH),
        in.getChar(FORMATS),
        (in.get(FLAGS) & MULTI_CHANNEL_MASK) != 0,
        PortId.from(in),
        PortId.from(in));
  }

  public byte[] toBytes() {
    ByteBuffer out =
        ByteBuffer.wrap(Iu.blank(Iu.LOGIN_REQUEST, tag, BYTES))
            .putInt(LENGTH, requestBytes)
            .putShort(FORMATS, (short) formats)
            .put(FLAGS, (byte) (addsChannel ? 1 : 0))
            .position(PORT_IDS);
    initiator.writeTo(out);
    target.writeTo(out);
    return out.array();
  }
}
