package dev.weft.management.mad.sa;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;

/**
 * One part of an SA record, which a query may name in its component mask.
 *
 * @param bit its place in that mask
 */
public record Component(String name, int bit, int bitOffset, int bits) {
  public static long mask(Component... components) {
    long mask = 0;
    for (Component component : components) {
      mask |= 1L << component.bit;
    }
    return mask;
  }

  public int get(Struct record) {
    return record.get(field());
  }

  public long getLong(Struct record) {
    return record.getLong(field());
  }

  public void set(Struct record, long value) {
    record.set(field(), value);
  }

  /** A component of whole bytes, such as a GID or a name; not a copy. */
  public Struct in(Struct record) {
    return record.slice(bitOffset / Byte.SIZE, bits / Byte.SIZE);
  }

  public boolean isEqualIn(Struct one, Struct other) {
    return bits > Long.SIZE ? in(one).hasSameBytesAs(in(other)) : getLong(one) == getLong(other);
  }

  private Field field() {
    return new Field(name, bitOffset, bits);
  }
}
