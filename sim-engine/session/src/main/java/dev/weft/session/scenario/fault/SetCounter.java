package dev.weft.session.scenario.fault;

import dev.weft.management.mad.perf.Counter;
import dev.weft.session.scenario.Amounts;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.List;

record SetCounter(Located<String> ports, Counter counter, long value) implements Step {
  private static final Key<Located<String>> PORT = new Key<>("port", PortSelector.TYPE, "the port");
  private static final Key<Counter> COUNTER =
      new Key<>("counter", Amounts.COUNTER, "its name in perfquery");
  private static final Key<Long> VALUE =
      new Key<>("value", Comparison.NUMBER, "what it shows from now on");

  static final Key<Step> KEY =
      new Key<>(
          "set_counter",
          ValueType.mapping(Keys.of("set_counter", PORT, COUNTER, VALUE))
              .map(
                  values ->
                      new SetCounter(
                          values.require(PORT), values.require(COUNTER), values.require(VALUE))),
          "gives any counter of a port a value");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PortRef> named = plan.names().ports(ports);
    plan.now(
        counter + " of " + ports.value() + " set to " + Long.toUnsignedString(value),
        testbed -> named.forEach(port -> testbed.port(port).counters().set(counter, value)));
  }
}
