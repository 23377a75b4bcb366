package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;

record LinkUp(Located<String> ports) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "link_up", PortSelector.TYPE.map(LinkUp::new), "plugs in again what link_down unplugged");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PortRef> cabled = plan.cabledPorts(ports);
    plan.now("link up: " + ports.value(), testbed -> cabled.forEach(testbed.cabling()::plugIn));
  }
}
