package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;

/** Unplugs cables, which keep their places for {@link LinkUp}. */
record LinkDown(Located<String> ports) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "link_down",
          PortSelector.TYPE.map(LinkDown::new),
          "unplugs the cable of a port, or all those of a node");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PortRef> cabled = plan.cabledPorts(ports);
    plan.now("link down: " + ports.value(), testbed -> cabled.forEach(testbed.cabling()::unplug));
    plan.undo("link up: " + ports.value(), testbed -> cabled.forEach(testbed.cabling()::plugIn));
  }
}
