package dev.weft.simulator.kernel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One value for each shard, such as a tally, so that devices can share it without a lock. */
public final class PerShard<T> {
  private final List<@Nullable T> values =
      new ArrayList<>(Collections.nCopies(Engine.MAX_SHARDS + 1, null));
  private final Supplier<T> maker;

  public PerShard(Supplier<T> maker) {
    this.maker = maker;
  }

  /** The value of the shard that now runs this scheduler. */
  public T of(Scheduler scheduler) {
    int index = scheduler.shard().index;
    T value = values.get(index);
    if (value == null) {
      value = maker.get();
      values.set(index, value);
    }
    return value;
  }

  /** Only software may call this. Only the values' sum is the same on any number of threads. */
  public List<T> all() {
    return values.stream().filter(Objects::nonNull).toList();
  }
}
