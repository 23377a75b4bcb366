package dev.weft.session.scenario.fault;

import dev.weft.management.mad.perf.Counter;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.List;

/** Errors that a port counts, and that cost no packet. */
record SymbolErrors(Located<String> ports, int count) implements Step {
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "the port that receives them");
  private static final Key<Integer> COUNT =
      new Key<>("count", ValueType.integer(1, Integer.MAX_VALUE), "how many");

  static final Key<Step> KEY =
      new Key<>(
          "symbol_errors",
          ValueType.mapping(Keys.of("symbol_errors", PORT, COUNT))
              .map(values -> new SymbolErrors(values.require(PORT), values.require(COUNT))),
          "adds to a port's SymbolErrorCounter");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PortRef> cabled = plan.cabledPorts(ports);
    plan.now(
        count + " symbol errors at " + ports.value(),
        testbed ->
            cabled.forEach(
                port -> testbed.port(port).counters().add(Counter.SYMBOL_ERRORS, count)));
  }
}
