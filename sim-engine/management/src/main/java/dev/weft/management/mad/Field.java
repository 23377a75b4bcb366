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
    int at = base + (start >> 3);
    int count = ((end + 7) >> 3) - (start >> 3);
    long word =
        count == 1
            ? bytes[at]
            : count == 2
                ? bytes[at] << 8 | (bytes[at + 1] & 0xFF)
                : BigEndian.read(bytes, at, count);
    return (word >>> (-end & 7)) & (-1L >>> -bits);
  }

  void write(byte[] bytes, int base, int extraBits, long value) {
    long max = -1L >>> -bits;
    if ((value & ~max) != 0) {
      throw overflow(value);
    }
    int start = bitOffset + extraBits;
    int end = start + bits;
    int at = base + (start >> 3);
    int count = ((end + 7) >> 3) - (start >> 3);
    long word = value << (-end & 7);
    long kept = ~(max << (-end & 7));
    if (count == 1) {
      bytes[at] = (byte) ((bytes[at] & kept) | word);
    } else if (count == 2) {
      bytes[at] = (byte) ((bytes[at] & (kept >> 8)) | (word >> 8));
      bytes[at + 1] = (byte) ((bytes[at + 1] & kept) | word);
    } else if (bits == count << 3) {
      BigEndian.write(bytes, at, count, word);
    } else {
      BigEndian.write(bytes, at, count, (BigEndian.read(bytes, at, count) & kept) | word);
    }
  }

  private IllegalArgumentException overflow(long value) {
    return new IllegalArgumentException(value + " does not fit in " + name);
  }
}
