package dev.weft.management.mad.sa;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import org.jspecify.annotations.Nullable;

/**
 * One part of an SA record, which a query may name in its component mask.
 *
 * @param bit its place in that mask
 * @param field null unless it is a number
 */
public record Component(String name, int bit, int bitOffset, int bits, @Nullable Field field) {
  Component(String name, int bit, int bitOffset, int bits) {
    this(
        name,
        bit,
        bitOffset,
        bits,
        bitOffset % Byte.SIZE + bits > Long.SIZE ? null : new Field(name, bitOffset, bits));
  }

  public static long mask(Component... components) {
    long mask = 0;
    for (Component component : components) {
      mask |= 1L << component.bit;
    }
    return mask;
  }

  public int get(Struct record) {
    return record.get(requireNonNull(field));
  }

  public long getLong(Struct record) {
    return record.getLong(requireNonNull(field));
  }

  public void set(Struct record, long value) {
    record.set(requireNonNull(field), value);
  }

  /** A component of whole bytes, such as a GID or a name; not a copy. */
  public Struct in(Struct record) {
    return record.slice(bitOffset / Byte.SIZE, bits / Byte.SIZE);
  }

  public boolean isEqualIn(Struct one, Struct other) {
    return bits > Long.SIZE ? in(one).hasSameBytesAs(in(other)) : getLong(one) == getLong(other);
  }
}
