package dev.weft.session.scenario.fuzz;

import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Streams and ping-pongs, the faults that wait for them, and the bit errors that make them resend.
 */
final class StreamMoves {
  static final List<Move> ALL =
      List.of(StreamMoves::stream, StreamMoves::rebootAfter, StreamMoves::flipBits);

  private static final String PREFIX = "stream";

  private StreamMoves() {}

  private static Optional<Fields> stream(TrialState state) {
    Dice dice = state.dice();
    List<PortRef> hosts = new ArrayList<>(state.hostPorts());
    if (hosts.size() < 2) {
      return Optional.empty();
    }
    Fields keys =
        new Fields()
            .put("name", PREFIX + streams(state).size())
            .put("pattern", dice.pick(List.of("flow", "ping-pong")))
            .put("from", state.name(hosts.remove(dice.between(0, hosts.size() - 1))))
            .put("to", state.name(dice.pick(hosts)))
            .put("size", dice.between(1, 1 << dice.between(1, 13)))
            .put("operation", dice.pick(List.of("write", "read", "send")));
    int limits = dice.between(0, 2);
    if (limits != 0) {
      keys.put("messages", dice.between(1, 200));
    }
    if (limits != 1) {
      keys.put("duration", dice.between(1, 100) + "us");
    }
    return Optional.of(TrialState.step("traffic", keys));
  }

  /** A reboot needs no cable, so its order among the other steps may be left open. */
  private static Optional<Fields> rebootAfter(TrialState state) {
    return state
        .dice()
        .pickIfAny(streams(state))
        .map(
            name ->
                new Fields()
                    .put("after", name)
                    .put("delay", state.dice().between(0, 1_000) + "us")
                    .put("reboot", state.nodeName(state.endPort())))
        .or(() -> stream(state));
  }

  private static Optional<Fields> flipBits(TrialState state) {
    return state
        .cabledPort()
        .map(
            port ->
                state.forAWhile(
                    TrialState.step(
                        "bit_errors",
                        new Fields()
                            .put("port", state.name(port))
                            .put("rate", "1e-" + state.dice().between(4, 9)))));
  }

  private static List<String> streams(TrialState state) {
    return state.stepNames().stream().filter(name -> name.startsWith(PREFIX)).toList();
  }
}
