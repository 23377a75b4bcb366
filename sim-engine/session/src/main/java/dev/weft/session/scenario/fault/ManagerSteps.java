package dev.weft.session.scenario.fault;

import dev.weft.management.sm.Drain;
import dev.weft.management.sm.SmSection;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.DrainNames;
import dev.weft.simulator.PlacedSm;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps that start, stop and instruct subnet managers. */
public final class ManagerSteps {
  public static final List<Key<Step>> ALL =
      List.of(
          new Key<>(
              "start_sm",
              ValueType.either(
                  PortSelector.ONE.map(host -> start(host, Optional.empty())),
                  SmSection.TYPE.map(ManagerSteps::startEntry)),
              "starts a subnet manager, or restarts one: a host, or an entry as in the sm section"),
          Step.key("stop_sm", ManagerSteps::stop, "stops the subnet manager on a host"),
          new Key<>(
              "drain",
              Drain.TYPE.map(ManagerSteps::drain),
              "has the managers move all routes off switches or links"),
          new Key<>(
              "undrain",
              Drain.TYPE.map(ManagerSteps::undrain),
              "lets routes return to what was drained"));

  private ManagerSteps() {}

  private static Step startEntry(SmSection entry) {
    return start(
        entry
            .host()
            .orElseThrow(() -> new InputException(entry.location(), "start_sm needs 'host'")),
        Optional.of(entry.settings()));
  }

  /** Without settings, the manager has those that it last had on that port. */
  private static Step start(Located<String> host, Optional<SmSettings> settings) {
    return plan -> {
      PortRef port = plan.names().attachment(host);
      SmSettings last = plan.managerAt(port).map(PlacedSm::settings).orElse(SmSettings.DEFAULT);
      PlacedSm placed =
          plan.placeManager(
              port,
              settings
                  .map(
                      given ->
                          given.withDrain(
                              given
                                  .drain()
                                  .map(
                                      drain -> DrainNames.resolve(drain, plan.names().topology()))))
                  .orElse(last));
      plan.now(StepKind.START_SM.of(host.value()), testbed -> testbed.managers().start(placed));
      plan.undo(StepKind.STOP_SM.of(host.value()), testbed -> testbed.managers().stop(port));
    };
  }

  /** As in a crash, the other managers are not told. */
  private static void stop(Located<String> host, ScenarioPlan plan) {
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
        StepKind.STOP_SM.of(host.value()),
        testbed -> placed.forEach(manager -> testbed.managers().stop(manager.port())));
    plan.undo(
        StepKind.START_SM.of(host.value()), testbed -> placed.forEach(testbed.managers()::start));
  }

  private static Step drain(Drain named) {
    return plan -> {
      Drain parts = DrainNames.resolve(named, plan.names().topology());
      plan.now(
          StepKind.DRAIN.of(named.toString()),
          testbed -> testbed.managers().setDrained(parts, true));
      plan.undo(
          StepKind.UNDRAIN.of(named.toString()),
          testbed -> testbed.managers().setDrained(parts, false));
    };
  }

  private static Step undrain(Drain named) {
    return plan -> {
      Topology topology = plan.names().topology();
      Drain parts = DrainNames.resolve(named, topology);
      Map<Drain.Part, Drain> each = new LinkedHashMap<>();
      named
          .parts()
          .forEach(
              (part, location) ->
                  each.put(part, DrainNames.resolve(new Drain(Map.of(part, location)), topology)));
      plan.now(
          StepKind.UNDRAIN.of(named.toString()),
          testbed -> {
            List<Drain.Part> inUse =
                each.entrySet().stream()
                    .filter(part -> !testbed.managers().isDrained(part.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
            if (!inUse.isEmpty()) {
              testbed.emit(ScenarioPlayer.SOURCE, StepKind.NOT_DRAINED.of(Words.some(inUse)));
            }
            testbed.managers().setDrained(parts, false);
          });
    };
  }
}
