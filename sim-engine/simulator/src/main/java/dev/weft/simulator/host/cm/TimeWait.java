package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Remembers the requests that are over for as long as their senders may repeat them. */
final class TimeWait {
  private record Entry(long untilNs, DisconnectReason.Rejection answer) {}

  private static final long SPAN_NS = (CmRetransmitter.RETRIES + 1) * CmRetransmitter.TIMEOUT_NS;

  private final Clock clock;
  private final Map<RemoteId, Entry> oldestFirst = new LinkedHashMap<>();

  TimeWait(Clock clock) {
    this.clock = clock;
  }

  void add(RemoteId request, DisconnectReason.Rejection answer) {
    if (oldestFirst.isEmpty()) {
      clock.schedule(SPAN_NS, this::expire);
    }
    oldestFirst.put(request, new Entry(clock.nowNs() + SPAN_NS, answer));
  }

  Optional<DisconnectReason.Rejection> answerTo(RemoteId request) {
    return Optional.ofNullable(oldestFirst.get(request)).map(Entry::answer);
  }

  int size() {
    return oldestFirst.size();
  }

  /** One timer serves all, so an entry may stay for up to twice its span. */
  private void expire() {
    oldestFirst.values().removeIf(entry -> entry.untilNs <= clock.nowNs());
    if (!oldestFirst.isEmpty()) {
      clock.schedule(SPAN_NS, this::expire);
    }
  }
}
