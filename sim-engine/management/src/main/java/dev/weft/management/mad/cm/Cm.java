package dev.weft.management.mad.cm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;

/**
 * What all messages of communication management share. Each is a Send, whose answer is another
 * Send. Fields bear the names of Wireshark's dissector, since the stock diagnostics have none.
 */
public final class Cm {
  public static final int VERSION = 2;
  public static final int SEND = 0x03;

  public static final Layout LAYOUT = new Layout();

  /** The sender's name for the connection. */
  public static final Field LOCAL_ID = LAYOUT.field("localcommid", bit(0), 32);

  /** The receiver's name for it, which a REQ cannot know. */
  public static final Field REMOTE_ID = LAYOUT.field("remotecommid", bit(4), 32);

  private static final int HEADER_BYTES = 24;

  private Cm() {}

  /** The place in the MAD of a byte that the specification counts from the end of the header. */
  static int bit(int byteOffset) {
    return (HEADER_BYTES + byteOffset) * Byte.SIZE;
  }

  static Struct bytes(Mad mad, int byteOffset, int length) {
    return new Struct(mad.bytes(), HEADER_BYTES + byteOffset, length);
  }
}
