package dev.weft.simulator.host.srp.targets;

import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** One limit of an array. Reads and writes pass it in their order of arrival, with no bursts. */
public final class Throttle {
  private record Waiter(
      TargetTask task, String volume, long costPs, long arrivalNs, Runnable then) {}

  private final HostContext context;
  private final String array;
  private final StorageArray.Limit limit;
  private final Deque<Waiter> waiting = new ArrayDeque<>();
  private final Map<String, Long> heldAtNsByVolume = new HashMap<>();
  private final Map<String, Long> lastWaitNsByVolume = new HashMap<>();
  private long freeAtPs;
  private boolean isTimed;

  Throttle(HostContext context, String array, StorageArray.Limit limit) {
    this.context = context;
    this.array = array;
    this.limit = limit;
  }

  public String array() {
    return array;
  }

  public StorageArray.Limit limit() {
    return limit;
  }

  /** Whether a command for the volume has had to wait since then. */
  public boolean hasHeld(String volume, long sinceNs) {
    return heldAtNsByVolume.getOrDefault(volume, Long.MIN_VALUE) >= sinceNs;
  }

  /**
   * How long the volume's commands wait here: the oldest that still does, or else the last that
   * did.
   */
  public long waitNs(String volume) {
    return waiting.stream()
        .filter(waiter -> waiter.volume.equals(volume))
        .findFirst()
        .map(oldest -> context.nowNs() - oldest.arrivalNs)
        .orElse(lastWaitNsByVolume.getOrDefault(volume, 0L));
  }

  void pass(TargetTask task, String volume, long bytes, Runnable then) {
    waiting.add(new Waiter(task, volume, limit.costPs(bytes), context.nowNs(), then));
    if (!isTimed) {
      release();
    }
    if (isTimed) {
      heldAtNsByVolume.put(volume, context.nowNs());
    }
  }

  private void release() {
    long nowPs = context.nowPs();
    while (!waiting.isEmpty() && freeAtPs <= nowPs) {
      Waiter next = waiting.remove();
      if (!next.task.isOver()) {
        // Timers count nanoseconds, and what they round off must not slow the array.
        freeAtPs = (nowPs - freeAtPs < Picos.NANOSECOND ? freeAtPs : nowPs) + next.costPs;
        if (isTimed) {
          heldAtNsByVolume.put(next.volume, context.nowNs());
          lastWaitNsByVolume.put(next.volume, context.nowNs() - next.arrivalNs);
        }
        next.then.run();
      }
    }
    isTimed = !waiting.isEmpty();
    if (isTimed) {
      context.after((freeAtPs - nowPs + Picos.NANOSECOND - 1) / Picos.NANOSECOND, this::release);
    }
  }
}
