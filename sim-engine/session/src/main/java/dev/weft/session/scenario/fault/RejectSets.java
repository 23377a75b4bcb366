package dev.weft.session.scenario.fault;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.session.scenario.Amounts;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.fabric.device.MadFaults;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.stream.Stream;

/** An agent that refuses Sets, and changes nothing for them. */
record RejectSets(Values values) implements Step {
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "a node, or one port of it");
  private static final Key<Integer> COUNT =
      new Key<>("count", ValueType.integer(1, Integer.MAX_VALUE), "how many; the default is all");
  private static final Key<Attribute> ATTRIBUTE =
      new Key<>("attribute", Amounts.ATTRIBUTE, "only Sets of this attribute");
  private static final Key<Integer> STATUS =
      new Key<>("status", ValueType.integer(1, 0x7FFF), "the answer; the default is 0x1c");

  static final Key<Step> KEY =
      new Key<>(
          "reject_sets",
          ValueType.mapping(Keys.of("reject_sets", PORT, COUNT, ATTRIBUTE, STATUS))
              .map(RejectSets::new),
          "makes an agent refuse the next Sets");

  @Override
  public void addTo(ScenarioPlan plan) {
    Located<String> place = values.require(PORT);
    List<PortRef> ports =
        plan.names().parts(place).stream().flatMap(part -> ports(part, plan.names())).toList();
    long count = values.get(COUNT).map(Long::valueOf).orElse(Long.MAX_VALUE);
    String sets = "Set" + values.get(ATTRIBUTE).map(attribute -> "(" + attribute + ")").orElse("");
    plan.now(
        place.value()
            + " will refuse "
            + values.get(COUNT).map(next -> "the next " + next + " × ").orElse("every ")
            + sets,
        testbed ->
            ports.forEach(
                port -> testbed.device(port.node()).faults().refuse(refusal(port), count)));
    plan.undo(
        place.value() + " no longer refuses " + sets,
        testbed ->
            ports.forEach(
                port -> testbed.device(port.node()).faults().stopRefusing(refusal(port))));
  }

  private static Stream<PortRef> ports(Located<String> part, PortSelector names) {
    return PortSelector.hasPortNumbers(part)
        ? names.ports(part).stream()
        : names.nodes(part).stream().map(node -> new PortRef(node, MadFaults.ANY_PORT));
  }

  private MadFaults.Refusal refusal(PortRef port) {
    return new MadFaults.Refusal(
        port.port(),
        values.get(ATTRIBUTE).stream().mapToInt(Attribute::id).findAny(),
        values.get(STATUS).orElse(MadStatus.INVALID_VALUE));
  }
}
