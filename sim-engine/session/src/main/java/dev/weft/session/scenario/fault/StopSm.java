package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.PlacedSm;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;

/** Ends a manager without a word to the others, as a crash would. */
record StopSm(Located<String> host) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "stop_sm", PortSelector.TYPE.map(StopSm::new), "stops the subnet manager on a host");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PlacedSm> placed =
        plan.names().endPorts(host).stream()
            .flatMap(port -> plan.managerAt(port).stream())
            .toList();
    if (placed.isEmpty()) {
      throw new InputException(
          host.location(),
          "no subnet manager has been started on " + host.value() + " by that time");
    }
    plan.now(
        "subnet manager stops on " + host.value(),
        testbed -> placed.forEach(manager -> testbed.managers().stop(manager.port())));
    plan.undo(
        "subnet manager starts on " + host.value(),
        testbed -> placed.forEach(testbed.managers()::start));
  }
}
