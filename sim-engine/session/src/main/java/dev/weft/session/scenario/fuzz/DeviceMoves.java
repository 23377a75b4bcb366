package dev.weft.session.scenario.fuzz;

import dev.weft.management.mad.perf.Counter;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import java.util.List;
import java.util.Optional;

/** Random steps on a switch or a host. */
final class DeviceMoves {
  static final List<Move> ALL =
      List.of(
          DeviceMoves::powerOff,
          state -> Optional.of(TrialState.step("power_on", state.nodeName(state.endPort()))),
          state -> Optional.of(TrialState.step("reboot", state.nodeName(state.endPort()))),
          DeviceMoves::setCounter,
          DeviceMoves::setKey,
          DeviceMoves::join);

  private DeviceMoves() {}

  private static Optional<Fields> powerOff(TrialState state) {
    PortRef port = state.endPort();
    Fields step = TrialState.step("power_off", state.nodeName(port));
    return Optional.of(
        state.holdsSurvivor(port) ? state.forAWhile(step) : state.oftenForAWhile(step));
  }

  private static Optional<Fields> setCounter(TrialState state) {
    Dice dice = state.dice();
    return state
        .cabledPort()
        .map(
            port ->
                TrialState.step(
                    "set_counter",
                    new Fields()
                        .put("port", state.name(port))
                        .put("counter", dice.pick(List.of(Counter.values())))
                        .put("value", dice.between(0, 100_000))));
  }

  /** The key has a lease, or no manager could ever take the port back. */
  private static Optional<Fields> setKey(TrialState state) {
    Dice dice = state.dice();
    return Optional.of(
        TrialState.step(
            "set_m_key",
            new Fields()
                .put("port", state.name(state.endPort()))
                .put("m_key", "0xbad" + dice.between(0, 9))
                .put("protection", dice.between(0, 3))
                .put(
                    "lease",
                    dice.between(1, Math.toIntExact(TrialState.LONGEST_FAULT.toSeconds())) + "s")));
  }

  private static Optional<Fields> join(TrialState state) {
    return Optional.of(state.endPort())
        .filter(port -> state.topology().node(port).isHostAdapter())
        .map(port -> TrialState.step("join_broadcast", state.name(port)));
  }
}
