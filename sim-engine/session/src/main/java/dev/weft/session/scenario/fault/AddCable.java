package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.Optional;
import java.util.Set;

/** Lays a cable. Without a rate, it carries whatever both ends can do. */
record AddCable(Located<String> ends, Optional<Rate> rate) implements Step {
  private static final Key<Located<String>> ENDS =
      new Key<>("ends", PortSelector.ONE, "two ports, as in leaf1:9 -- spine1:5");
  private static final Key<Rate> RATE =
      new Key<>("rate", ValueType.rate(), "the best that the cable carries");

  static final Key<Step> KEY =
      new Key<>(
          "add_cable",
          ValueType.either(
              PortSelector.ONE.map(ends -> new AddCable(ends, Optional.empty())),
              ValueType.mapping(Keys.of("add_cable", ENDS, RATE))
                  .map(values -> new AddCable(values.require(ENDS), values.get(RATE)))),
          "lays a new cable between two free ports");

  @Override
  public void addTo(ScenarioPlan plan) {
    String[] sides = ends.value().split("\\s--\\s", -1);
    if (sides.length != 2) {
      throw new InputException(
          ends.location(),
          Quotes.of(ends.value()) + " is not a cable: write two ends, as in 'leaf1:9 -- spine1:5'");
    }
    PortRef one = plan.freePort(new Located<>(sides[0], ends.location()), Set.of());
    PortRef other = plan.freePort(new Located<>(sides[1], ends.location()), Set.of(one));
    Link cable = plan.names().topology().cable(one, other, rate);
    plan.layCable(cable);
    plan.now("cable added: " + plan.names().of(cable), testbed -> testbed.cabling().add(cable));
  }
}
