package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.simulator.fabric.link.Wire;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A port's PMA counters: its wire's counts, plus offsets for errors and resets. */
public final class PortCounters {
  private final Wire wire;
  private @Nullable Map<Counter, Long> offsets;
  private @Nullable Map<CounterDetail, Long> detailOffsets;

  PortCounters(Wire wire) {
    this.wire = wire;
  }

  public long get(Counter counter) {
    return wire.count(counter) + (offsets == null ? 0 : offsets.getOrDefault(counter, 0L));
  }

  public long get(CounterDetail detail) {
    return wire.count(detail)
        + (detailOffsets == null ? 0 : detailOffsets.getOrDefault(detail, 0L));
  }

  /** Makes up a count. It is put down to the counter's first cause, so that the causes add up. */
  public void set(Counter counter, long value) {
    show(counter, value);
    List<CounterDetail> causes = CounterDetail.of(counter);
    for (int i = 0; i < causes.size(); i++) {
      show(causes.get(i), i == 0 ? value : 0);
    }
  }

  public void add(Counter counter, long amount) {
    show(counter, get(counter) + amount);
  }

  /** Counts errors, under their cause and in its total. */
  public void add(CounterDetail detail, int count) {
    show(detail, get(detail) + count);
    add(detail.total(), count);
  }

  /** Leaves the counter's details, which have a Set of their own. */
  public void clear(Counter counter) {
    if (get(counter) != 0) {
      show(counter, 0);
    }
  }

  public void clear(CounterDetail detail) {
    if (get(detail) != 0) {
      show(detail, 0);
    }
  }

  void clear() {
    for (Counter counter : Counter.values()) {
      clear(counter);
    }
    for (CounterDetail detail : CounterDetail.values()) {
      clear(detail);
    }
  }

  private void show(Counter counter, long value) {
    if (offsets == null) {
      offsets = new EnumMap<>(Counter.class);
    }
    offsets.put(counter, value - wire.count(counter));
  }

  private void show(CounterDetail detail, long value) {
    if (detailOffsets == null) {
      detailOffsets = new EnumMap<>(CounterDetail.class);
    }
    detailOffsets.put(detail, value - wire.count(detail));
  }
}
