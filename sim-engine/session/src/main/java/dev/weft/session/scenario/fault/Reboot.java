package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.time.Duration;
import java.util.List;

record Reboot(Located<String> nodes) implements Step {
  private static final Duration OUTAGE = Duration.ofSeconds(1);

  static final Key<Step> KEY =
      new Key<>(
          "reboot",
          PortSelector.TYPE.map(Reboot::new),
          "cuts the power of a switch or a host for a second");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<Integer> named = plan.names().nodes(nodes);
    plan.now("reboot: " + nodes.value(), PowerOn.setting(named, false));
    plan.after(OUTAGE, "power on: " + nodes.value(), PowerOn.setting(named, true));
  }
}
