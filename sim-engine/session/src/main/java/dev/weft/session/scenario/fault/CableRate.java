package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.Link;
import dev.weft.topology.Rate;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.List;

/** Swaps a cable for one of another width or speed, so that the link drops and trains again. */
record CableRate(Located<String> ports, Rate rate) implements Step {
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "a port of the cable");
  private static final Key<Rate> RATE =
      new Key<>("rate", ValueType.rate(), "the best that the new cable carries");

  static final Key<Step> KEY =
      new Key<>(
          "cable_rate",
          ValueType.mapping(Keys.of("cable_rate", PORT, RATE))
              .map(values -> new CableRate(values.require(PORT), values.require(RATE))),
          "changes the width or speed of a cable");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<Link> swapped =
        plan.cabledPorts(ports).stream()
            .map(plan::cableAt)
            .distinct()
            .map(old -> new Link(old.a(), old.b(), rate, old.mtu()))
            .toList();
    swapped.forEach(plan::layCable);
    plan.now(
        "cable at " + ports.value() + " now carries " + rate,
        testbed -> swapped.forEach(testbed.cabling()::add));
  }
}
