package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;
import java.util.stream.IntStream;

record Heal(Located<String> nodes) implements Step {
  private static final String ALL = "all";

  static final Key<Step> KEY =
      new Key<>(
          "heal",
          PortSelector.TYPE.map(Heal::new),
          "ends loss, delay, duplication, silence and refusals at a node, or at all");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<Integer> named =
        nodes.value().equals(ALL)
            ? IntStream.range(0, plan.names().topology().nodes().size()).boxed().toList()
            : plan.names().nodes(nodes);
    plan.now(
        "healed: " + nodes.value(),
        testbed -> named.forEach(node -> testbed.device(node).faults().clear()));
  }
}
