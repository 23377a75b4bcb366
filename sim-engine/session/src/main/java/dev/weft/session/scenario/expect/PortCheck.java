package dev.weft.session.scenario.expect;

import dev.weft.management.mad.smp.PortState;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;

/** The state and the rate of ports, as the devices themselves have them. */
final class PortCheck {
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "a port, or all the cabled ports of a node");
  private static final Key<PortState> STATE =
      new Key<>("state", StepValues.oneOf(PortState.values()), "its logical state");
  private static final Key<Rate> RATE =
      new Key<>("rate", ValueType.rate(), "what its link has trained to");

  static final CheckKind KIND =
      new CheckKind(Keys.of("an expectation of a port", PORT, STATE, RATE), PortCheck::of);

  private PortCheck() {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Located<String> place = values.require(PORT);
    Optional<Rate> rate = values.get(RATE);
    Optional<PortState> state =
        rate.isPresent() ? values.get(STATE) : Optional.of(values.require(STATE));
    List<PortRef> ports = plan.portsToCheck(place);
    return ExpectationCheck.of(
        place.value() + " is " + words(state, rate),
        testbed ->
            ExpectationCheck.Finding.ofEach(
                ports, at -> fault(testbed.port(at), plan.names().of(at), state, rate)));
  }

  private static Optional<String> fault(
      Port port, String name, Optional<PortState> state, Optional<Rate> rate) {
    return state.orElse(port.state()) == port.state()
            && (rate.isEmpty() || rate.equals(port.rate()))
        ? Optional.empty()
        : Optional.of(name + " is " + words(Optional.of(port.state()), port.rate()));
  }

  private static String words(Optional<PortState> state, Optional<Rate> rate) {
    return (state.map(PortState::toString).orElse("")
            + rate.map(known -> " at " + known).orElse(""))
        .strip();
  }
}
