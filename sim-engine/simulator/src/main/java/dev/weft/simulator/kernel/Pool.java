package dev.weft.simulator.kernel;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spare entries of one kind. Each shard has its own, and may give back what another took. */
public final class Pool<T extends CalendarEntry> {
  /** Traffic that flows one way between shards would otherwise fill the receiver's without end. */
  private static final int MOST_SPARES = 1 << 14;

  private static final class Spares extends Padded {
    @Nullable CalendarEntry top;
    int count;
  }

  private final Spares[] byShard = new Spares[Engine.MAX_SHARDS + 1];
  private final Supplier<T> maker;

  public Pool(Supplier<T> maker) {
    this.maker = maker;
    Arrays.setAll(byShard, index -> new Spares());
  }

  @SuppressWarnings("unchecked") // Only release puts anything there.
  public T take(Scheduler taker) {
    Spares spares = byShard[taker.shard().index];
    CalendarEntry top = spares.top;
    if (top == null) {
      return maker.get();
    }
    spares.top = top.next;
    spares.count--;
    return (T) top;
  }

  public void release(Scheduler holder, T entry) {
    Spares spares = byShard[holder.shard().index];
    if (spares.count < MOST_SPARES) {
      entry.next = spares.top;
      spares.top = entry;
      spares.count++;
    }
  }
}
