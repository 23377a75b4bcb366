package dev.weft.session.scenario.fuzz;

import dev.weft.topology.file.Fields;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Traffic of several hosts at once. It fills queues, without which switches never choose by load
 * and no link is congested.
 */
final class Bursts {
  private static final int MOST_HOSTS = 12;
  private static final int MOST_KILOBYTES = 6_000;

  private Bursts() {}

  static Optional<Fields> make(TrialState state) {
    Dice dice = state.dice();
    List<String> hosts =
        Stream.generate(() -> dice.pickIfAny(state.hostPorts()))
            .limit(MOST_HOSTS)
            .flatMap(Optional::stream)
            .distinct()
            .map(state::name)
            .toList();
    if (hosts.size() < 2) {
      return Optional.empty();
    }
    String pattern = dice.pick(List.of("permutation", "incast", "all-to-all"));
    Fields traffic = new Fields().put("pattern", pattern);
    if (pattern.equals("incast")) {
      traffic.put("from", String.join(",", hosts.subList(1, hosts.size()))).put("to", hosts.get(0));
    } else {
      traffic.put("hosts", String.join(",", hosts));
    }
    int flows = hosts.size() * (pattern.equals("all-to-all") ? hosts.size() - 1 : 1);
    return Optional.of(
        TrialState.step(
            "traffic",
            traffic
                .put("size", dice.between(1, MOST_KILOBYTES / flows) + "kB")
                .put("operation", dice.pick(List.of("write", "read", "send")))
                // With a short timeout, flows send again while the manager rewrites their routes.
                .put("ack_timeout", dice.between(7, 14))));
  }
}
