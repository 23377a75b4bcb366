package dev.weft.management.mad;

/**
 * A big-endian run of bits in a wire layout. Being a record lets the JIT fold a constant field's
 * position into the code that reads it.
 *
 * @param bitOffset counted from the most significant bit of the first byte
 */
public record Field(String name, int bitOffset, int bits) {
  public Field {
    if (bits < 1 || bitOffset % 8 + bits > Long.SIZE) {
      throw new IllegalArgumentException(name + " does not fit in eight bytes");
    }
  }

  public long max() {
    return -1L >>> -bits;
  }

  long read(byte[] bytes, int base, int extraBits) {
    int start = bitOffset + extraBits;
    int end = start + bits;
    int first = base + (start >> 3);
    int last = base + ((end - 1) >> 3);
    long word = bytes[last] & 0xFF;
    // Most fields lie within two bytes, and a loop would cost them more than the reading does.
    if (last > first) {
      word |= (bytes[last - 1] & 0xFF) << 8;
      for (int i = last - 2; i >= first; i--) {
        word |= (bytes[i] & 0xFFL) << ((last - i) << 3);
      }
    }
    return (word >>> (-end & 7)) & max();
  }

  void write(byte[] bytes, int base, int extraBits, long value) {
    if ((value & ~max()) != 0) {
      throw new IllegalArgumentException(value + " does not fit in " + name);
    }
    int start = bitOffset + extraBits;
    int end = start + bits;
    long mask = max() << (-end & 7);
    long word = value << (-end & 7);
    int first = base + (start >> 3);
    int last = base + ((end - 1) >> 3);
    bytes[last] = (byte) ((bytes[last] & ~mask) | word);
    if (last > first) {
      bytes[last - 1] = (byte) ((bytes[last - 1] & ~(mask >>> 8)) | (word >>> 8));
      for (int i = last - 2; i >= first; i--) {
        int shift = (last - i) << 3;
        bytes[i] = (byte) ((bytes[i] & ~(mask >>> shift)) | (word >>> shift));
      }
    }
  }
}
