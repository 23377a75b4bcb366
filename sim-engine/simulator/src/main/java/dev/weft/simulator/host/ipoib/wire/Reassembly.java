package dev.weft.simulator.host.ipoib.wire;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Puts the fragments of IP packets together, by Linux's rules. */
public final class Reassembly {
  /** Linux's ipfrag_time. */
  private static final long LIFETIME_NS = TimeUnit.SECONDS.toNanos(30);

  private static final int MOST_PACKETS = 64;
  private static final int MOST_BYTES = 0xFFFF - Encapsulation.IP_BYTES;

  private record Key(IpAddress source, IpAddress destination, int identification, byte protocol) {}

  private record Partial(long beganNs, NavigableMap<Integer, IpoibMessage.Fragment> byOffset) {}

  /** The oldest is first. */
  private final Map<Key, Partial> partials = new LinkedHashMap<>();

  /** Gives the message that this fragment completes. An overlap discards the whole packet. */
  public Optional<IpoibMessage> add(IpoibMessage.Fragment fragment, long nowNs) {
    partials.values().removeIf(partial -> nowNs - partial.beganNs >= LIFETIME_NS);
    Key key =
        new Key(
            fragment.source(),
            fragment.destination(),
            fragment.identification(),
            fragment.protocol());
    NavigableMap<Integer, IpoibMessage.Fragment> parts =
        partials.computeIfAbsent(key, unseen -> new Partial(nowNs, new TreeMap<>())).byOffset;
    if (partials.size() > MOST_PACKETS) {
      partials.remove(partials.keySet().iterator().next());
    }
    IpoibMessage.Fragment earlier = parts.putIfAbsent(fragment.offset(), fragment);
    if ((earlier != null && earlier.end() != fragment.end()) || !fits(fragment, parts)) {
      partials.remove(key);
      return Optional.empty();
    }
    IpoibMessage.Fragment last = parts.lastEntry().getValue();
    if (!last.isLast()
        || parts.values().stream().mapToInt(part -> part.data().limit()).sum() < last.end()) {
      return Optional.empty();
    }
    partials.remove(key);
    ByteBuffer whole = ByteBuffer.allocate(last.end());
    parts.values().forEach(part -> whole.put(part.data().duplicate()));
    return Encapsulation.readTransport(key.source, key.destination, key.protocol, whole.flip());
  }

  private static boolean fits(
      IpoibMessage.Fragment fragment, NavigableMap<Integer, IpoibMessage.Fragment> parts) {
    Map.Entry<Integer, IpoibMessage.Fragment> before = parts.lowerEntry(fragment.offset());
    Integer after = parts.higherKey(fragment.offset());
    return fragment.data().hasRemaining()
        && fragment.end() <= MOST_BYTES
        && (before == null
            || (!before.getValue().isLast() && before.getValue().end() <= fragment.offset()))
        && (after == null || (!fragment.isLast() && fragment.end() <= after));
  }
}
