package dev.weft.passthrough.attach;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.smp.Smp;
import dev.weft.passthrough.Errno;
import dev.weft.passthrough.UmadHeader;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A MAD that a program sends, with the header of Linux's {@code ib_user_mad}.
 *
 * @param timeoutMs how long each try waits for a response; 0 if none is wanted
 */
record UserMad(int agent, long timeoutMs, long retries, Mad mad) {

  private static final int COMMON_MAD_HEADER_BYTES = 24;

  static UserMad read(ByteBuffer body) throws ProtocolException {
    Mad mad = readMad(body);
    ByteBuffer address = body.duplicate().order(ByteOrder.BIG_ENDIAN);
    mad.remoteLid(address.getChar(UmadHeader.LID))
        .service(
            new ServiceAddress(
                address.getInt(UmadHeader.QUEUE_PAIR),
                body.get(UmadHeader.SERVICE_LEVEL) & 0xf,
                body.getChar(UmadHeader.PARTITION_INDEX)));
    return new UserMad(
        body.getInt(UmadHeader.AGENT),
        Integer.toUnsignedLong(body.getInt(UmadHeader.TIMEOUT)),
        Integer.toUnsignedLong(body.getInt(UmadHeader.RETRIES)),
        mad);
  }

  /** What an agent reads when a MAD has come for it. */
  static ByteBuffer arrival(int agent, Mad mad) {
    return write(agent, 0, mad, mad.length());
  }

  /** What the agent reads when nothing has answered this. */
  ByteBuffer timeoutNotice() {
    return write(agent, Errno.ETIMEDOUT, mad, COMMON_MAD_HEADER_BYTES);
  }

  /** A short MAD is padded, but an RMPP message has exactly its own length. */
  private static Mad readMad(ByteBuffer body) throws ProtocolException {
    int length = body.limit() - UmadHeader.BYTES;
    if (length < COMMON_MAD_HEADER_BYTES) {
      throw new ProtocolException("a MAD without a header");
    }
    Mad mad = new Mad(length);
    body.get(UmadHeader.BYTES, mad.bytes(), 0, length);
    if (Rmpp.isActive(mad) ? length < Rmpp.HEADER_BYTES : length > Mad.BYTES) {
      throw new ProtocolException("a MAD of " + length + " bytes");
    }
    return Rmpp.isActive(mad) || length == Mad.BYTES ? mad : new Mad().copyFrom(mad);
  }

  /** Pads to a whole MAD, so that the library can take most messages with one read. */
  private static ByteBuffer write(int agent, int status, Mad mad, int length) {
    return AttachProtocol.allocate(UmadHeader.BYTES + Math.max(length, Mad.BYTES))
        .putInt(UmadHeader.AGENT, agent)
        .putInt(UmadHeader.STATUS, status)
        .putInt(UmadHeader.LENGTH, UmadHeader.BYTES + length)
        .putChar(UmadHeader.PARTITION_INDEX, (char) mad.service().partitionIndex())
        .order(ByteOrder.BIG_ENDIAN)
        .putInt(UmadHeader.QUEUE_PAIR, Smp.isSmp(mad) ? 0 : mad.service().queuePair())
        .putChar(UmadHeader.LID, (char) mad.remoteLid())
        .put(UmadHeader.SERVICE_LEVEL, (byte) mad.service().serviceLevel())
        .put(UmadHeader.BYTES, mad.bytes(), 0, length);
  }
}
