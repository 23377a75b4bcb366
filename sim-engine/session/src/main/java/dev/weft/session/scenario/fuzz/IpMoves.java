package dev.weft.session.scenario.fuzz;

import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Steps that fill and change the endpoint tables, on a fabric that has IPoIB interfaces. */
final class IpMoves {
  static final List<Move> ALL =
      List.of(
          IpMoves::ping,
          IpMoves::ping,
          state ->
              onGroup(
                      state,
                      "join_multicast",
                      "hosts",
                      fields -> fields.put("send_only", state.dice().oneIn(4)))
                  .map(state::oftenForAWhile),
          state -> onGroup(state, "leave_multicast", "hosts", fields -> fields),
          state -> onGroup(state, "multicast", "from", fields -> series(state, fields)),
          state ->
              state
                  .dice()
                  .pickIfAny(state.interfaces())
                  .map(one -> TrialState.step("restart_ipoib", one.address())));

  /** Few, so that several steps use the same group. */
  private static final int GROUPS = 3;

  private static final int MOST_TARGETS = 4;

  private IpMoves() {}

  private static Optional<Fields> ping(TrialState state) {
    return state.dice().pickIfAny(state.interfaces()).flatMap(from -> ping(state, from));
  }

  private static Optional<Fields> ping(TrialState state, InterfaceSettings from) {
    List<IpAddress> peers =
        state.interfaces().stream()
            .map(InterfaceSettings::address)
            .filter(to -> from.reaches(to) && !to.equals(from.address()))
            .toList();
    if (peers.isEmpty()) {
      return Optional.empty();
    }
    String to =
        Stream.generate(() -> state.dice().pick(peers).toString())
            .limit(MOST_TARGETS)
            .distinct()
            .collect(Collectors.joining(","));
    return Optional.of(
        TrialState.step(
            "ping", series(state, new Fields().put("from", from.address()).put("to", to))));
  }

  private static Optional<Fields> onGroup(
      TrialState state, String kind, String who, UnaryOperator<Fields> more) {
    Dice dice = state.dice();
    return dice.pickIfAny(state.interfaces())
        .map(
            one ->
                TrialState.step(
                    kind,
                    more.apply(
                        new Fields()
                            .put(who, one.address())
                            .put("group", "239.0.0." + dice.between(1, GROUPS)))));
  }

  /** The series lasts long enough for later faults to hit it. */
  private static Fields series(TrialState state, Fields fields) {
    return fields
        .put("count", state.dice().between(1, 60))
        .put(
            "interval",
            Durations.text(state.dice().time(Duration.ofMillis(1), Duration.ofSeconds(1))));
  }
}
