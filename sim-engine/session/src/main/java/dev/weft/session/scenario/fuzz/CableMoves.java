package dev.weft.session.scenario.fuzz;

import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Random steps on cables. */
final class CableMoves {
  static final List<Move> ALL =
      List.of(
          state ->
              cable(state).map(port -> state.oftenForAWhile(TrialState.step("link_down", port))),
          state ->
              cableOrAll(state)
                  .map(ports -> state.oftenForAWhile(TrialState.step("link_down", ports))),
          state -> cableOrAll(state).map(ports -> TrialState.step("link_up", ports)),
          state -> cable(state).map(port -> TrialState.step("remove_cable", port)),
          CableMoves::flap,
          CableMoves::changeRate,
          CableMoves::add,
          CableMoves::move,
          CableMoves::addErrors);

  private static final int MOST_FLAPS = 6;
  private static final List<String> RATES =
      List.of("1xSDR", "4xSDR", "4xQDR", "4xFDR10", "1xEDR", "4xEDR", "2xHDR", "4xHDR", "4xNDR");

  private CableMoves() {}

  private static Optional<String> cable(TrialState state) {
    return state.cabledPort().map(state::name);
  }

  private static Optional<String> cableOrAll(TrialState state) {
    return state.cabledPort().map(state.dice().oneIn(2) ? state::name : state::nodeName);
  }

  private static Optional<Fields> flap(TrialState state) {
    Duration period =
        state.dice().time(Duration.ofMillis(2), TrialState.LONGEST_FAULT.dividedBy(MOST_FLAPS));
    return cable(state)
        .map(
            port ->
                TrialState.step(
                    "link_flap",
                    new Fields()
                        .put("port", port)
                        .put("times", state.dice().between(1, MOST_FLAPS))
                        .put("period", Durations.text(period))));
  }

  private static Optional<Fields> changeRate(TrialState state) {
    return cable(state)
        .map(
            port ->
                TrialState.step(
                    "cable_rate",
                    new Fields().put("port", port).put("rate", state.dice().pick(RATES))));
  }

  private static Optional<Fields> add(TrialState state) {
    Optional<PortRef> one = state.freePort();
    return one.flatMap(first -> state.freePort().filter(other -> !other.equals(first)))
        .map(
            other ->
                TrialState.step(
                    "add_cable", state.name(one.orElseThrow()) + " -- " + state.name(other)));
  }

  private static Optional<Fields> move(TrialState state) {
    Fields ends = new Fields();
    return cable(state)
        .map(from -> ends.put("from", from))
        .flatMap(begun -> state.freePort())
        .map(to -> TrialState.step("move_cable", ends.put("to", state.name(to))));
  }

  private static Optional<Fields> addErrors(TrialState state) {
    return cable(state)
        .map(
            port ->
                TrialState.step(
                    "symbol_errors",
                    new Fields().put("port", port).put("count", state.dice().between(1, 100_000))));
  }
}
