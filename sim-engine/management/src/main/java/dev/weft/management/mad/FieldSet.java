package dev.weft.management.mad;

import java.util.stream.IntStream;

/** Fields of one layout that are tested, copied or cleared together, a byte at a time. */
public final class FieldSet {
  /** The bytes that the fields touch, and their bits in each. */
  private final int[] offsets;

  private final byte[] masks;

  private FieldSet(byte[] bits) {
    offsets = IntStream.range(0, bits.length).filter(offset -> bits[offset] != 0).toArray();
    masks = new byte[offsets.length];
    for (int i = 0; i < offsets.length; i++) {
      masks[i] = bits[offsets[i]];
    }
  }

  public static FieldSet of(Field... fields) {
    byte[] bits = new byte[Mad.BYTES];
    for (Field field : fields) {
      field.write(bits, 0, 0, field.max());
    }
    return new FieldSet(bits);
  }

  boolean isAnySetIn(byte[] bytes, int base) {
    int bits = 0;
    for (int i = 0; i < offsets.length; i++) {
      bits |= bytes[base + offsets[i]] & masks[i];
    }
    return bits != 0;
  }

  void copy(byte[] from, int fromBase, byte[] to, int toBase) {
    for (int i = 0; i < offsets.length; i++) {
      int at = toBase + offsets[i];
      to[at] = (byte) ((to[at] & ~masks[i]) | (from[fromBase + offsets[i]] & masks[i]));
    }
  }

  void clear(byte[] bytes, int base) {
    for (int i = 0; i < offsets.length; i++) {
      bytes[base + offsets[i]] &= (byte) ~masks[i];
    }
  }
}
