package dev.weft.management.routing;

import java.util.Arrays;

/** Orders numbers by a key, equal keys by the number, without boxing either. */
final class IntSorting {
  private IntSorting() {}

  /** A value, which must not be negative, in the low half of a number that sorts by its key. */
  static long keyed(int key, int value) {
    return (long) key << Integer.SIZE | value;
  }

  /** The first {@code count} {@link #keyed} values, in order. */
  static int[] values(long[] keyed, int count) {
    Arrays.sort(keyed, 0, count);
    int[] values = new int[count];
    for (int i = 0; i < count; i++) {
      values[i] = (int) keyed[i];
    }
    return values;
  }

  static int[] indicesBy(int[] keys) {
    long[] keyed = new long[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keyed[i] = keyed(keys[i], i);
    }
    return values(keyed, keyed.length);
  }
}
