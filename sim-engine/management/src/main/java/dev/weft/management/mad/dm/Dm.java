package dev.weft.management.mad.dm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.NodeDescription;
import java.util.Arrays;

/** Device management, by which an I/O unit tells what controllers and services it has. */
public final class Dm {
  public static final int VERSION = 1;
  private static final int DATA_OFFSET = 64;

  private Dm() {}

  /** Fills in a Get. */
  public static Mad request(Mad mad, int lid, int attribute, int modifier) {
    return mad.remoteLid(lid)
        .header(MadClass.DEVICE_MANAGEMENT, VERSION, Mad.GET, attribute)
        .set(Mad.MODIFIER, modifier);
  }

  /** The attribute; not a copy. */
  public static Struct data(Mad mad) {
    return new Struct(mad.bytes(), DATA_OFFSET, Mad.BYTES - DATA_OFFSET);
  }

  /** Text that ends with a zero byte if there is room. */
  static String text(Struct bytes) {
    return NodeDescription.read(bytes);
  }

  /** Writes as much of the text as fits. */
  static void text(Struct bytes, String text) {
    bytes.copyFrom(Arrays.copyOf(text.getBytes(UTF_8), bytes.length()), 0);
  }
}
