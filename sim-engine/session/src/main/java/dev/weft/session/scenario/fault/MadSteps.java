package dev.weft.session.scenario.fault;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.Testbed;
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
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps that lose, delay, repeat or refuse MADs, and the one that ends all of that. */
public final class MadSteps {
  private static final Key<Located<String>> PORT =
      new Key<>(
          "port",
          PortSelector.TYPE,
          "a port or a node that the MADs come in by; the default is everywhere");
  private static final Key<Attribute> ATTRIBUTE =
      new Key<>("attribute", StepValues.ATTRIBUTE, "only SMPs with this attribute");
  private static final Key<Double> SHARE =
      new Key<>("share", StepValues.SHARE, "how many of them; the default is 100%");
  private static final Key<Duration> BY =
      new Key<>(
          "by",
          Durations.between(Duration.ofNanos(1), Duration.ofMinutes(1)),
          "how long each is held up");
  private static final Key<Located<String>> AGENT =
      new Key<>("port", PortSelector.TYPE, "a node, or one port of it");
  private static final Key<Integer> COUNT =
      new Key<>("count", ValueType.integer(1, Integer.MAX_VALUE), "how many; the default is all");
  private static final Key<Attribute> WRITTEN =
      new Key<>("attribute", StepValues.ATTRIBUTE, "only Sets of this attribute");
  private static final Key<Integer> STATUS =
      new Key<>("status", ValueType.integer(1, 0x7FFF), "the answer; the default is 0x1c");

  public static final List<Key<Step>> ALL =
      List.of(
          Step.key(Keys.of("mad_loss", PORT, ATTRIBUTE, SHARE), MadSteps::lose, "loses MADs"),
          Step.key(
              Keys.of("mad_delay", PORT, ATTRIBUTE, SHARE, BY), MadSteps::delay, "holds MADs up"),
          Step.key(
              Keys.of("mad_duplication", PORT, ATTRIBUTE, SHARE),
              MadSteps::duplicate,
              "makes MADs arrive twice"),
          Step.key("silent_sma", MadSteps::silence, "makes a node answer no SMP"),
          Step.key(
              Keys.of("reject_sets", AGENT, COUNT, WRITTEN, STATUS),
              values -> plan -> rejectSets(values, plan),
              "makes an agent refuse the next Sets"),
          Step.key(
              "heal",
              MadSteps::heal,
              "ends loss, delay, duplication, silence and refusals at a node, or at all"));

  private MadSteps() {}

  private static Step lose(Values values) {
    return impair(values, new MadFaults.Mishap.Loss(), StepKind.MAD_LOSS, StepKind.MAD_LOSS_ENDED);
  }

  private static Step delay(Values values) {
    MadFaults.Mishap delay =
        new MadFaults.Mishap.Delay(values.require(BY).toNanos() * Picos.NANOSECOND);
    return impair(values, delay, StepKind.MAD_DELAY, StepKind.MAD_DELAY_ENDED);
  }

  private static Step duplicate(Values values) {
    MadFaults.Mishap twice = new MadFaults.Mishap.Duplication();
    return impair(values, twice, StepKind.MAD_DUPLICATION, StepKind.MAD_DUPLICATION_ENDED);
  }

  private static Step impair(Values values, MadFaults.Mishap mishap, StepKind start, StepKind end) {
    Optional<Attribute> attribute = values.get(ATTRIBUTE);
    double share = values.get(SHARE).orElse(1.0);
    IntFunction<MadFaults.Impairment> at =
        port -> new MadFaults.Impairment(port, idOf(attribute), share, mishap);
    String scope =
        attribute.map(only -> " of " + only).orElse("")
            + values.get(PORT).map(port -> " at " + port.value()).orElse("");
    return plan -> {
      List<PortRef> places =
          values
              .get(PORT)
              .map(port -> entrances(port, plan))
              .orElseGet(
                  () ->
                      allNodes(plan)
                          .mapToObj(node -> new PortRef(node, MadFaults.AT_DESTINATION))
                          .toList());
      plan.now(
          start.of(scope, Math.round(share * 1e4) / 100.0),
          onEach(places, (faults, port) -> faults.add(at.apply(port))));
      plan.undo(end.of(scope), onEach(places, (faults, port) -> faults.remove(at.apply(port))));
    };
  }

  /**
   * No MAD comes in by port 0 of a switch, so that port stands for the MADs to the switch itself.
   */
  private static List<PortRef> entrances(Located<String> ports, ScenarioPlan plan) {
    return plan.names().ports(ports).stream()
        .map(at -> at.port() == 0 ? new PortRef(at.node(), MadFaults.AT_DESTINATION) : at)
        .toList();
  }

  /** A silent SMA answers no SMP and sends no trap, but its switch still forwards. */
  private static void silence(Located<String> nodes, ScenarioPlan plan) {
    List<PortRef> named = wholeNodes(nodes, plan).toList();
    plan.now(
        StepKind.SILENT_SMA.of(nodes.value()),
        onEach(named, (faults, any) -> faults.setSilent(true)));
    plan.undo(
        StepKind.SILENT_SMA_ENDED.of(nodes.value()),
        onEach(named, (faults, any) -> faults.setSilent(false)));
  }

  private static void rejectSets(Values values, ScenarioPlan plan) {
    Located<String> place = values.require(AGENT);
    List<PortRef> ports =
        plan.names().parts(place).stream()
            .flatMap(
                part ->
                    PortSelector.hasPortNumbers(part)
                        ? plan.names().ports(part).stream()
                        : wholeNodes(part, plan))
            .toList();
    int status = values.get(STATUS).orElse(MadStatus.INVALID_VALUE);
    IntFunction<MadFaults.Refusal> at =
        port -> new MadFaults.Refusal(port, idOf(values.get(WRITTEN)), status);
    long count = values.get(COUNT).map(Long::valueOf).orElse(Long.MAX_VALUE);
    String howMany = values.has(COUNT) ? "the next " + count + " ×" : "every";
    String sets = "Set" + values.get(WRITTEN).map(attribute -> "(" + attribute + ")").orElse("");
    plan.now(
        StepKind.REJECT_SETS.of(place.value(), howMany, sets),
        onEach(ports, (faults, port) -> faults.refuse(at.apply(port), count)));
    plan.undo(
        StepKind.REJECT_SETS_ENDED.of(place.value(), sets),
        onEach(ports, (faults, port) -> faults.stopRefusing(at.apply(port))));
  }

  private static void heal(Located<String> nodes, ScenarioPlan plan) {
    List<Integer> named =
        nodes.value().equals("all") ? allNodes(plan).boxed().toList() : plan.names().nodes(nodes);
    plan.now(
        StepKind.HEAL.of(nodes.value()),
        testbed -> named.forEach(node -> testbed.device(node).faults().clear()));
  }

  private static IntStream allNodes(ScenarioPlan plan) {
    return IntStream.range(0, plan.names().topology().nodes().size());
  }

  private static Stream<PortRef> wholeNodes(Located<String> nodes, ScenarioPlan plan) {
    return plan.names().nodes(nodes).stream().map(node -> new PortRef(node, MadFaults.ANY_PORT));
  }

  private static OptionalInt idOf(Optional<Attribute> attribute) {
    return attribute.stream().mapToInt(Attribute::id).findAny();
  }

  private static Consumer<Testbed> onEach(List<PortRef> places, ObjIntConsumer<MadFaults> change) {
    return testbed ->
        places.forEach(at -> change.accept(testbed.device(at.node()).faults(), at.port()));
  }
}
