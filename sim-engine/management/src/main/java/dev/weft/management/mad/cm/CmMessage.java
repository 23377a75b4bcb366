package dev.weft.management.mad.cm;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Struct;
import java.util.Optional;

/**
 * The messages that make and end a connection. Each ends in private data for the programs at its
 * ends.
 */
public enum CmMessage {
  /** Request. */
  REQ(0x10, 140, 92),
  /** Reject. */
  REJ(0x12, 84, 148),
  /** Reply. */
  REP(0x13, 36, 196),
  /** Ready to use. */
  RTU(0x14, 8, 224),
  /** Disconnection request. */
  DREQ(0x15, 12, 220),
  /** Disconnection reply. */
  DREP(0x16, 8, 224);

  private final int attribute;
  private final int privateOffset;
  private final int privateBytes;

  CmMessage(int attribute, int privateOffset, int privateBytes) {
    this.attribute = attribute;
    this.privateOffset = privateOffset;
    this.privateBytes = privateBytes;
  }

  /** Empty if the MAD is of another version, or some other message of the class. */
  public static Optional<CmMessage> of(Mad mad) {
    for (CmMessage kind : values()) {
      if (mad.get(Mad.ATTRIBUTE) == kind.attribute && mad.get(Mad.CLASS_VERSION) == Cm.VERSION) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  public Mad create(long transactionId, int localId, int remoteId) {
    return new Mad()
        .header(MadClass.COMMUNICATION, Cm.VERSION, Cm.SEND, attribute)
        .set(Mad.TRANSACTION_ID, transactionId)
        .set(Cm.LOCAL_ID, Integer.toUnsignedLong(localId))
        .set(Cm.REMOTE_ID, Integer.toUnsignedLong(remoteId));
  }

  /** A message of this kind that goes back to the sender of another. */
  public Mad answering(Mad other) {
    return create(
            other.getLong(Mad.TRANSACTION_ID), other.get(Cm.REMOTE_ID), other.get(Cm.LOCAL_ID))
        .remoteLid(other.remoteLid())
        .service(other.service());
  }

  /** A copy of the whole field: the wire does not say how much of it the sender filled. */
  public Struct privateData(Mad mad) {
    return Cm.bytes(mad, privateOffset, privateBytes).copy();
  }

  public Mad withPrivateData(Mad mad, Struct data) {
    if (data.length() > privateBytes) {
      throw new IllegalArgumentException(
          "a %s holds %d bytes of private data, not %d"
              .formatted(this, privateBytes, data.length()));
    }
    Cm.bytes(mad, privateOffset, data.length()).copyFrom(data);
    return mad;
  }
}
