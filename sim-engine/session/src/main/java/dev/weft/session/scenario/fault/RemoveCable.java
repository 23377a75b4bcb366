package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;

record RemoveCable(Located<String> ports) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "remove_cable",
          PortSelector.TYPE.map(RemoveCable::new),
          "takes a cable away for good, which frees its ports");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PortRef> cabled = plan.cabledPorts(ports);
    cabled.stream().map(plan::cableAt).toList().forEach(plan::removeCable);
    plan.now(
        "cable removed: " + ports.value(), testbed -> cabled.forEach(testbed.cabling()::remove));
  }
}
