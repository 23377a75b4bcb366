package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;

record PowerOff(Located<String> nodes) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "power_off",
          PortSelector.TYPE.map(PowerOff::new),
          "cuts the power of a switch or a host");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<Integer> named = plan.names().nodes(nodes);
    plan.now("power off: " + nodes.value(), PowerOn.setting(named, false));
    plan.undo("power on: " + nodes.value(), PowerOn.setting(named, true));
  }
}
