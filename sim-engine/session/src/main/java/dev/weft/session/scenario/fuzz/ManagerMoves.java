package dev.weft.session.scenario.fuzz;

import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import java.util.List;
import java.util.Optional;

/** Steps that start and stop subnet managers. */
final class ManagerMoves {
  static final List<Move> ALL =
      List.of(
          ManagerMoves::start,
          ManagerMoves::restart,
          ManagerMoves::stop,
          state ->
              someSwitch(state).map(name -> state.oftenForAWhile(TrialState.step("drain", name))),
          state -> someSwitch(state).map(name -> TrialState.step("undrain", name)));

  private ManagerMoves() {}

  static Fields startOn(TrialState state, PortRef port) {
    return TrialState.step("start_sm", state.newManager(port));
  }

  private static Optional<Fields> start(TrialState state) {
    PortRef port = state.endPort();
    Fields step = startOn(state, port);
    return Optional.of(state.holdsSurvivor(port) ? step : state.oftenForAWhile(step));
  }

  /** By its whole entry, which still has the keys if shrinking takes away the first start. */
  private static Optional<Fields> restart(TrialState state) {
    return Optional.of(startOn(state, state.manager()));
  }

  private static Optional<Fields> stop(TrialState state) {
    PortRef port = state.manager();
    Fields step = TrialState.step("stop_sm", state.name(port));
    return Optional.of(
        state.holdsSurvivor(port) ? state.forAWhile(step) : state.oftenForAWhile(step));
  }

  private static Optional<String> someSwitch(TrialState state) {
    return state
        .dice()
        .pickIfAny(
            state.topology().nodes().stream().filter(Node::isSwitch).map(Node::name).toList());
  }
}
