package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.Testbed;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;
import java.util.function.Consumer;

record PowerOn(Located<String> nodes) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "power_on",
          PortSelector.TYPE.map(PowerOn::new),
          "starts a switch or a host with its factory settings");

  @Override
  public void addTo(ScenarioPlan plan) {
    plan.now("power on: " + nodes.value(), setting(plan.names().nodes(nodes), true));
  }

  static Consumer<Testbed> setting(List<Integer> nodes, boolean isOn) {
    return testbed -> nodes.forEach(node -> testbed.setPower(node, isOn));
  }
}
