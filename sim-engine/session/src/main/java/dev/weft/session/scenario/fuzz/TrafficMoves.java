package dev.weft.session.scenario.fuzz;

import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Steps that load the fabric, so that faults hit packets in flight. */
final class TrafficMoves {
  static final List<Move> ALL = List.of(TrafficMoves::flow);

  private static final int MOST_KILOBYTES = 500;

  private TrafficMoves() {}

  private static Optional<Fields> flow(TrialState state) {
    Dice dice = state.dice();
    List<PortRef> hosts = new ArrayList<>(state.hostPorts());
    if (hosts.size() < 2) {
      return Optional.empty();
    }
    PortRef from = hosts.remove(dice.between(0, hosts.size() - 1));
    return Optional.of(
        TrialState.step(
            "traffic",
            new Fields()
                .put("from", state.name(from))
                .put("to", state.name(dice.pick(hosts)))
                .put("size", dice.between(1, MOST_KILOBYTES) + "kB")
                .put("operation", dice.pick(List.of("write", "read", "send")))));
  }
}
