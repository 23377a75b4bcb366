package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.perf.Counter;
import dev.weft.simulator.fabric.link.Wire;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A port's PMA counters: its wire's counts, plus offsets for errors and resets. */
public final class PortCounters {
  private final Wire wire;
  private @Nullable Map<Counter, Long> offsets;

  PortCounters(Wire wire) {
    this.wire = wire;
  }

  public long get(Counter counter) {
    return wire.count(counter) + (offsets == null ? 0 : offsets.getOrDefault(counter, 0L));
  }

  public void set(Counter counter, long value) {
    if (offsets == null) {
      offsets = new EnumMap<>(Counter.class);
    }
    offsets.put(counter, value - wire.count(counter));
  }

  public void add(Counter counter, long amount) {
    set(counter, get(counter) + amount);
  }

  void clear() {
    for (Counter counter : Counter.values()) {
      if (get(counter) != 0) {
        set(counter, 0);
      }
    }
  }
}
