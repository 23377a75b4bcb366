package dev.weft.simulator.host.ipoib.wire;

import dev.weft.management.mad.sa.Gid;
import java.nio.ByteBuffer;

/** IPoIB's counterpart of a MAC address. It holds no LID. */
public record LinkAddress(int queuePair, Gid gid) {
  public static final LinkAddress UNKNOWN = new LinkAddress(0, Gid.ZERO);
  static final int BYTES = 20;
  private static final int QUEUE_PAIR_BITS = 0xFF_FFFF;

  public static LinkAddress ofGroup(Gid group) {
    return new LinkAddress(QUEUE_PAIR_BITS, group);
  }

  /** The first byte has flags for connected mode, which a datagram interface ignores. */
  static LinkAddress read(ByteBuffer in) {
    return new LinkAddress(in.getInt() & QUEUE_PAIR_BITS, new Gid(in.getLong(), in.getLong()));
  }

  void write(ByteBuffer out) {
    out.putInt(queuePair).putLong(gid.prefix()).putLong(gid.guid());
  }
}
