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
    long word = 0;
    for (int i = start >> 3; i < (end + 7) >> 3; i++) {
      word = (word << 8) | (bytes[base + i] & 0xFF);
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
    for (int i = (end - 1) >> 3; i >= start >> 3; i--) {
      bytes[base + i] = (byte) ((bytes[base + i] & ~mask) | word);
      mask >>>= 8;
      word >>>= 8;
    }
  }
}
