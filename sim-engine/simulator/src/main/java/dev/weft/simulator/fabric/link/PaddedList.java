package dev.weft.simulator.fabric.link;

import dev.weft.simulator.kernel.Padded;
import java.util.Arrays;
import java.util.function.Supplier;

/** A list for the hot path. It shares no cache line with other threads, and never shrinks. */
final class PaddedList<T> extends Padded {
  private Object[] items = new Object[16];
  private int size;

  int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only add puts anything there.
  T get(int index) {
    return (T) items[index];
  }

  void add(T item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  /** Adds the object that had this index before {@link #clear}, or else a new one. */
  T addReusing(Supplier<T> maker) {
    add(size < items.length && items[size] != null ? get(size) : maker.get());
    return get(size - 1);
  }

  void clear() {
    size = 0;
  }
}
