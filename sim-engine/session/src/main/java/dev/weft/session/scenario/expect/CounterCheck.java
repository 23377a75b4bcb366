package dev.weft.session.scenario.expect;

import dev.weft.management.mad.perf.Counter;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;

final class CounterCheck {
  private static final Key<Counter> COUNTER =
      new Key<>("counter", StepValues.COUNTER, "its name in perfquery");
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "a port, or each cabled port of a node");
  private static final Key<Comparison> VALUE =
      new Key<>("value", Comparison.TYPE, "what its 64-bit form shows");

  static final CheckKind KIND =
      new CheckKind(Keys.of("an expectation of a counter", COUNTER, PORT, VALUE), CounterCheck::of);

  private CounterCheck() {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Counter counter = values.require(COUNTER);
    Located<String> place = values.require(PORT);
    Comparison value = values.require(VALUE);
    List<PortRef> ports = plan.portsToCheck(place);
    return ExpectationCheck.of(
        counter + " of " + place.value() + " is " + value,
        testbed ->
            ExpectationCheck.Finding.ofEach(
                ports, port -> fault(testbed.port(port), plan.names().of(port), counter, value)));
  }

  private static Optional<String> fault(Port port, String name, Counter counter, Comparison value) {
    if (!port.device().isOn()) {
      return Optional.of(name + " has no power, and so no counters");
    }
    long count = port.counters().get(counter);
    return value.admits(count)
        ? Optional.empty()
        : Optional.of("at " + name + " it is " + Long.toUnsignedString(count));
  }
}
