package dev.weft.management.sm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetPort;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The managers that show themselves but do not answer. Any of them may be a master that is only
 * busy, so each is taken for one as long as a standby OpenSM would.
 */
final class SilentManagers {
  /** OpenSM polls every 10 s, and gives up after four polls without an answer. */
  static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(40);

  private Map<Long, Long> sinceNsByGuid = new HashMap<>();

  /** Notes which ports are silent now, and returns those that have not been so for too long. */
  List<PeerSm> stillAwaited(List<SubnetPort> silent, long nowNs) {
    Map<Long, Long> since = new HashMap<>();
    silent.forEach(port -> since.put(port.guid(), sinceNsByGuid.getOrDefault(port.guid(), nowNs)));
    sinceNsByGuid = since;
    return silent.stream()
        .filter(port -> nowNs - requireNonNull(since.get(port.guid())) < PATIENCE_NS)
        .map(PeerSm::silent)
        .toList();
  }

  void noteAnswer(SubnetPort port) {
    sinceNsByGuid.remove(port.guid());
  }

  /** How long a manager that is awaited may yet stay silent. */
  long leftNs(PeerSm silent, long nowNs) {
    return Math.max(
        0, sinceNsByGuid.getOrDefault(silent.port().guid(), nowNs) + PATIENCE_NS - nowNs);
  }
}
