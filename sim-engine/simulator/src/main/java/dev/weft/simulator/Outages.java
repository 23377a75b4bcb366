package dev.weft.simulator;

import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** When devices had no power and cables were out, for a report. */
public final class Outages {
  private static final int MOST_KEPT = 10_000;

  /**
   * One time that something was down.
   *
   * @param part one end of a cable, or port 0 for a whole device
   * @param untilNs empty while it lasts
   */
  public record Outage(PortRef part, long fromNs, OptionalLong untilNs) {}

  private final List<Outage> outages = new ArrayList<>();
  private final Map<PortRef, Integer> lasting = new HashMap<>();
  private boolean isKept;

  /** Notes them from now on, which a fabric that serves for ever must not. */
  public void keep() {
    isKept = true;
  }

  /** In the order of their starts. A cable that was swapped for another was never out. */
  public List<Outage> all() {
    return outages.stream()
        .filter(each -> each.untilNs.orElse(Long.MAX_VALUE) > each.fromNs)
        .toList();
  }

  void note(PortRef part, boolean isUp, long nowNs) {
    Integer index = lasting.remove(part);
    if (isUp && index != null) {
      outages.set(index, new Outage(part, outages.get(index).fromNs, OptionalLong.of(nowNs)));
    } else if (!isUp && isKept && outages.size() < MOST_KEPT) {
      lasting.put(part, outages.size());
      outages.add(new Outage(part, nowNs, OptionalLong.empty()));
    }
  }
}
