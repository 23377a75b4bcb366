package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.session.section.ModelSection;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.Cabling;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The steps that unplug, move and replace cables. */
public final class CableSteps {
  private static final Key<Located<String>> FLAPPING =
      new Key<>("port", PortSelector.TYPE, "the port whose link flaps");
  private static final Key<Integer> TIMES =
      new Key<>("times", ValueType.integer(1, 10_000), "how often it goes down");
  private static final Key<Duration> PERIOD =
      new Key<>(
          "period",
          Durations.between(Duration.ofMillis(1), Duration.ofMinutes(5)),
          "the time from one drop to the next");
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "a port of the cable");
  private static final Key<Rate> NEW_RATE =
      new Key<>("rate", ValueType.rate(), "the best that the new cable carries");
  private static final Key<Located<String>> ENDS =
      new Key<>("ends", PortSelector.ONE, "two ports, as in leaf1:9 -- spine1:5");
  private static final Key<Rate> RATE =
      new Key<>("rate", ValueType.rate(), "the best that the cable carries");
  private static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "the port that the cable leaves");
  private static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "the free port that it goes into");
  private static final Key<Located<String>> NOISY =
      new Key<>("port", PortSelector.TYPE, "a port of the link, or a node for all its links");
  private static final Key<Double> ERROR_RATE =
      new Key<>(
          "rate", ModelSection.BIT_ERROR_RATE, "the share of bits that are flipped, such as 1e-9");

  private static final ValueType<Step> ADDITION =
      ValueType.either(
          PortSelector.ONE.map(ends -> add(ends, Optional.empty())),
          ValueType.mapping(Keys.of("add_cable", ENDS, RATE))
              .map(values -> add(values.require(ENDS), values.get(RATE))));

  public static final List<Key<Step>> ALL =
      List.of(
          Step.key(
              "link_down", CableSteps::down, "unplugs the cable of a port, or all those of a node"),
          Step.key("link_up", CableSteps::up, "plugs in again what link_down unplugged"),
          Step.key(
              Keys.of("link_flap", FLAPPING, TIMES, PERIOD),
              CableSteps::flap,
              "takes a link down and up, again and again"),
          Step.key(
              Keys.of("cable_rate", PORT, NEW_RATE),
              CableSteps::changeRate,
              "changes the width or speed of a cable"),
          Step.key(
              Keys.of("bit_errors", NOISY, ERROR_RATE),
              CableSteps::flipBits,
              "gives a link a bit error rate"),
          new Key<>("add_cable", ADDITION, "lays a new cable between two free ports"),
          Step.key(Keys.of("move_cable", FROM, TO), CableSteps::move, "moves one end of a cable"),
          Step.key(
              "remove_cable",
              CableSteps::remove,
              "takes a cable away for good, which frees its ports"));

  private CableSteps() {}

  private static void down(Located<String> ports, ScenarioPlan plan) {
    List<PortRef> cabled = plan.cabledPorts(ports);
    plan.now(StepKind.LINK_DOWN.of(ports.value()), onEach(cabled, Cabling::unplug));
    plan.undo(StepKind.LINK_UP.of(ports.value()), onEach(cabled, Cabling::plugIn));
  }

  private static void up(Located<String> ports, ScenarioPlan plan) {
    plan.now(StepKind.LINK_UP.of(ports.value()), onEach(plan.cabledPorts(ports), Cabling::plugIn));
  }

  /** The link is down for the first half of each period, and up for the second. */
  private static Step flap(Values values) {
    Located<String> ports = values.require(FLAPPING);
    int times = values.require(TIMES);
    Duration period = values.require(PERIOD);
    return plan -> {
      List<PortRef> cabled = plan.cabledPorts(ports);
      for (int flap = 0; flap < times; flap++) {
        Duration down = period.multipliedBy(flap);
        Duration up = down.plus(period.dividedBy(2));
        plan.after(down, StepKind.LINK_DOWN.of(ports.value()), onEach(cabled, Cabling::unplug));
        plan.after(up, StepKind.LINK_UP.of(ports.value()), onEach(cabled, Cabling::plugIn));
      }
    };
  }

  /** The cable is swapped for another, so the link drops and trains again. */
  private static Step changeRate(Values values) {
    Located<String> ports = values.require(PORT);
    Rate rate = values.require(NEW_RATE);
    return plan -> {
      List<Link> swapped =
          plan.cabledPorts(ports).stream()
              .map(plan::cableAt)
              .distinct()
              .map(old -> new Link(old.a(), old.b(), rate, old.mtu()))
              .toList();
      swapped.forEach(plan::layCable);
      plan.now(StepKind.CABLE_RATE.of(ports.value(), rate), onEach(swapped, Cabling::add));
    };
  }

  private static Step flipBits(Values values) {
    Located<String> ports = values.require(NOISY);
    double rate = values.require(ERROR_RATE);
    return plan -> {
      List<PortRef> cabled = plan.cabledPorts(ports);
      String words =
          BigDecimal.valueOf(rate).stripTrailingZeros().toString().toLowerCase(Locale.ROOT);
      plan.now(
          StepKind.BIT_ERRORS.of(ports.value(), words),
          onEach(cabled, (cabling, port) -> cabling.setBitErrorRate(port, rate)));
      plan.undo(
          StepKind.BIT_ERRORS_ENDED.of(ports.value()),
          onEach(cabled, Cabling::restoreBitErrorRate));
    };
  }

  /** Without a rate, the cable carries whatever both ends can do. */
  private static Step add(Located<String> ends, Optional<Rate> rate) {
    return plan -> {
      String[] sides = ends.value().split("\\s--\\s", -1);
      if (sides.length != 2) {
        throw new InputException(
            ends.location(),
            Quotes.of(ends.value())
                + " is not a cable: write two ends, as in 'leaf1:9 -- spine1:5'");
      }
      PortRef one = plan.freePort(new Located<>(sides[0], ends.location()), Set.of());
      PortRef other = plan.freePort(new Located<>(sides[1], ends.location()), Set.of(one));
      Link cable = plan.names().topology().cable(one, other, rate);
      plan.layCable(cable);
      plan.now(
          StepKind.ADD_CABLE.of(plan.names().of(cable.a()), plan.names().of(cable.b())),
          testbed -> testbed.cabling().add(cable));
    };
  }

  private static Step move(Values values) {
    Located<String> from = values.require(FROM);
    Located<String> to = values.require(TO);
    return plan -> {
      PortRef left = plan.names().port(from);
      Link old = plan.cableAt(plan.cabledPorts(from).get(0));
      PortRef free = plan.freePort(to, Set.of());
      Link moved = plan.names().topology().cable(old.otherEnd(left), free, Optional.of(old.rate()));
      plan.removeCable(old);
      plan.layCable(moved);
      plan.now(
          StepKind.MOVE_CABLE.of(plan.names().of(left), plan.names().of(moved)),
          testbed -> testbed.cabling().add(moved));
    };
  }

  private static void remove(Located<String> ports, ScenarioPlan plan) {
    List<PortRef> cabled = plan.cabledPorts(ports);
    cabled.stream().map(plan::cableAt).toList().forEach(plan::removeCable);
    plan.now(StepKind.REMOVE_CABLE.of(ports.value()), onEach(cabled, Cabling::remove));
  }

  private static <T> Consumer<Testbed> onEach(List<T> items, BiConsumer<Cabling, T> change) {
    return testbed -> items.forEach(item -> change.accept(testbed.cabling(), item));
  }
}
