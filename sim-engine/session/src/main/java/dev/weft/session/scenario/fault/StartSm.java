package dev.weft.session.scenario.fault;

import dev.weft.management.sm.SmSection;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.PlacedSm;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.Optional;

/** Starts a manager. Named by its host alone, it has the settings that it last had there. */
record StartSm(Located<String> host, Optional<SmSettings> settings) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "start_sm",
          ValueType.either(
              PortSelector.ONE.map(host -> new StartSm(host, Optional.empty())),
              SmSection.TYPE.map(StartSm::of)),
          "starts a subnet manager, or restarts one: a host, or an entry as in the sm section");

  private static Step of(SmSection section) {
    return new StartSm(
        section
            .host()
            .orElseThrow(() -> new InputException(section.location(), "start_sm needs 'host'")),
        Optional.of(section.settings()));
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    PortRef port = plan.names().attachment(host);
    PlacedSm placed =
        plan.placeManager(
            port,
            settings
                .or(() -> plan.managerAt(port).map(PlacedSm::settings))
                .orElse(SmSettings.DEFAULT));
    plan.now(
        "subnet manager starts on " + host.value(), testbed -> testbed.managers().start(placed));
    plan.undo("subnet manager stops on " + host.value(), testbed -> testbed.managers().stop(port));
  }
}
