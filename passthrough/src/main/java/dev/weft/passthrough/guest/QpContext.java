package dev.weft.passthrough.guest;

import dev.weft.simulator.verbs.QpAttributes;
import java.nio.ByteBuffer;

/** All that a guest has said of a queue pair: {@code struct weft_modify_qp}. */
record QpContext(
    int id,
    int adapter,
    int type,
    int protectionDomain,
    int state,
    int port,
    int partitionIndex,
    int queueKey,
    int access,
    int mtuBytes,
    int remoteQp,
    int firstReceived,
    int firstSent,
    QpAttributes.RetryPolicy retryPolicy,
    int pauseCode,
    int readsOut,
    int readsIn,
    AddressHandle destination) {
  private static final int LOW_24_BITS = 0xFF_FFFF;

  static QpContext read(ByteBuffer in) {
    return new QpContext(
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt(),
        in.getInt() & LOW_24_BITS,
        in.getInt() & LOW_24_BITS,
        in.getInt() & LOW_24_BITS,
        new QpAttributes.RetryPolicy(
            QpAttributes.RetryPolicy.finite(in.get() & 0x1F), in.get() & 7, in.get() & 7),
        in.get(),
        in.getChar(),
        in.getChar(),
        AddressHandle.read(in));
  }

  boolean receives() {
    return state == GuestProtocol.QPS_RTR || state == GuestProtocol.QPS_RTS;
  }
}
