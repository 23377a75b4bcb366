package dev.weft.management.mad.smp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.management.mad.Struct;
import java.util.Arrays;

/** Up to 64 bytes of UTF-8, ended by a zero byte if there is room. */
public final class NodeDescription {
  private NodeDescription() {}

  public static String read(Struct data) {
    byte[] bytes = data.toByteArray();
    int length = 0;
    while (length < bytes.length && bytes[length] != 0) {
      length++;
    }
    return new String(bytes, 0, length, UTF_8);
  }

  public static void write(Struct data, String description) {
    data.copyFrom(Arrays.copyOf(description.getBytes(UTF_8), Smp.DATA_BYTES), 0);
  }
}
