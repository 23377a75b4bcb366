package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;

/** An agent that has hung: it answers no SMP and sends no trap, but its switch still forwards. */
record SilentSma(Located<String> nodes) implements Step {
  static final Key<Step> KEY =
      new Key<>("silent_sma", PortSelector.TYPE.map(SilentSma::new), "makes a node answer no SMP");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<Integer> named = plan.names().nodes(nodes);
    plan.now(
        "agent falls silent: " + nodes.value(),
        testbed -> named.forEach(node -> testbed.device(node).faults().setSilent(true)));
    plan.undo(
        "agent answers again: " + nodes.value(),
        testbed -> named.forEach(node -> testbed.device(node).faults().setSilent(false)));
  }
}
