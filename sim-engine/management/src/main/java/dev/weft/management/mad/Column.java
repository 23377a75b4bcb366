package dev.weft.management.mad;

/** A field that repeats at a fixed stride, as the entries of a table block do. */
public record Column(Field first, int strideBits, int length) {
  /** Entries that lie back to back from the start of the block. */
  public static Column packed(String name, int bits, int length) {
    return new Column(new Field(name, 0, bits), bits, length);
  }

  /** How many blocks a table of so many entries takes. */
  public int blocksFor(int entries) {
    return (entries + length - 1) / length;
  }
}
