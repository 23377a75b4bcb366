package dev.weft.session.scenario.fault;

import dev.weft.management.mad.smp.Attribute;
import dev.weft.session.scenario.Amounts;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.fabric.device.MadFaults;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Loses, delays or doubles MADs as they come in by some ports or, with none named, once anywhere.
 */
record MadMishap(String what, MadFaults.Mishap mishap, Values values) implements Step {
  private static final Key<Located<String>> PORT =
      new Key<>(
          "port",
          PortSelector.TYPE,
          "a port or a node that the MADs come in by; the default is everywhere");
  private static final Key<Attribute> ATTRIBUTE =
      new Key<>("attribute", Amounts.ATTRIBUTE, "only SMPs with this attribute");
  private static final Key<Double> SHARE =
      new Key<>("share", Amounts.SHARE, "how many of them; the default is 100%");
  private static final Key<Duration> BY =
      new Key<>(
          "by",
          Durations.between(Duration.ofNanos(1), Duration.ofMinutes(1)),
          "how long each is held up");

  static final Key<Step> LOSS = key("loss", "loses MADs", values -> new MadFaults.Mishap.Loss());
  static final Key<Step> DUPLICATION =
      key("duplication", "makes MADs arrive twice", values -> new MadFaults.Mishap.Duplication());
  static final Key<Step> DELAY =
      key(
          "delay",
          "holds MADs up",
          values -> new MadFaults.Mishap.Delay(values.require(BY).toNanos() * Picos.NANOSECOND),
          BY);

  private record Placed(int node, MadFaults.Impairment impairment) {}

  private static Key<Step> key(
      String what, String help, Function<Values, MadFaults.Mishap> mishap, Key<?>... more) {
    String name = "mad_" + what;
    Keys keys = Keys.of(name, PORT, ATTRIBUTE, SHARE).extend(name, more);
    return new Key<>(
        name,
        ValueType.mapping(keys).map(values -> new MadMishap(what, mishap.apply(values), values)),
        help);
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    Optional<Attribute> attribute = values.get(ATTRIBUTE);
    double share = values.get(SHARE).orElse(1.0);
    List<Placed> all =
        places(plan.names()).stream()
            .map(
                place ->
                    new Placed(
                        place.node(),
                        new MadFaults.Impairment(
                            place.port(),
                            attribute.stream().mapToInt(Attribute::id).findAny(),
                            share,
                            mishap)))
            .toList();
    String text =
        "MAD "
            + what
            + attribute.map(only -> " of " + only).orElse("")
            + values.get(PORT).map(port -> " at " + port.value()).orElse("");
    plan.now(
        text + ": " + Math.round(share * 1e4) / 100.0 + "%",
        testbed ->
            all.forEach(placed -> testbed.device(placed.node).faults().add(placed.impairment)));
    plan.undo(
        text + " ends",
        testbed ->
            all.forEach(placed -> testbed.device(placed.node).faults().remove(placed.impairment)));
  }

  private List<PortRef> places(PortSelector names) {
    Located<String> port = values.get(PORT).orElse(null);
    if (port == null) {
      return IntStream.range(0, names.topology().nodes().size())
          .mapToObj(node -> new PortRef(node, MadFaults.AT_DESTINATION))
          .toList();
    }
    // Nothing comes in by port 0 of a switch; it is where MADs for the switch itself end.
    return names.ports(port).stream()
        .map(at -> at.port() == 0 ? new PortRef(at.node(), MadFaults.AT_DESTINATION) : at)
        .toList();
  }
}
