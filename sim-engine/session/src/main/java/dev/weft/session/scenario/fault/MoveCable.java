package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.Optional;
import java.util.Set;

/** Moves one end of a cable to another port. */
record MoveCable(Located<String> from, Located<String> to) implements Step {
  private static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "the port that the cable leaves");
  private static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "the free port that it goes into");

  static final Key<Step> KEY =
      new Key<>(
          "move_cable",
          ValueType.mapping(Keys.of("move_cable", FROM, TO))
              .map(values -> new MoveCable(values.require(FROM), values.require(TO))),
          "moves one end of a cable");

  @Override
  public void addTo(ScenarioPlan plan) {
    PortRef left = plan.names().port(from);
    Link old = plan.cableAt(plan.cabledPorts(from).get(0));
    Link moved =
        plan.names()
            .topology()
            .cable(old.otherEnd(left), plan.freePort(to, Set.of()), Optional.of(old.rate()));
    plan.removeCable(old);
    plan.layCable(moved);
    plan.now(
        "cable moved from " + plan.names().of(left) + ", and is now " + plan.names().of(moved),
        testbed -> testbed.cabling().add(moved));
  }
}
