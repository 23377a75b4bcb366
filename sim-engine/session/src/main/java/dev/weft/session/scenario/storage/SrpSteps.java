package dev.weft.session.scenario.storage;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.srp.initiator.SrpSession;
import dev.weft.simulator.host.srp.targets.StorageArray;
import dev.weft.topology.PortRef;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The steps and expectations of storage. The small steps are written here. */
public final class SrpSteps {
  private static final Key<Step> DISCONNECT =
      new Key<>(
          "srp_disconnect",
          SrpValues.orFromAlone(Keys.of("a logout", SrpValues.FROM, SrpValues.TO))
              .map(SrpSteps::disconnect),
          "logs connections out, and removes their disks");
  public static final List<Key<Step>> ALL =
      List.of(
          SrpConnect.KEY,
          DISCONNECT,
          Step.key(
              "target_down",
              SrpSteps::down,
              "makes target ports drop their initiators and reject logins"),
          Step.key("target_up", SrpSteps::up, "makes target ports take logins again"),
          Step.key(
              "controller_failover",
              SrpSteps::failOver,
              "makes an array's controllers give their volumes to the others"),
          Step.key(
              "controller_failback",
              SrpSteps::failBack,
              "gives controllers their own volumes back"),
          StartIo.KEY);
  public static final List<CheckKind> CHECKS = List.of(IoCheck.KIND, DiskCheck.KIND);

  private SrpSteps() {}

  private static Step disconnect(Values values) {
    return plan -> {
      SrpValues.section(plan, values.location());
      Function<Testbed, Stream<SrpSession>> sessions = SrpValues.sessions(plan, values);
      plan.now(
          StepKind.SRP_DISCONNECT.of(SrpValues.ends(values)),
          SrpConnect.stopWatching(plan, values)
              .andThen(
                  testbed -> sessions.apply(testbed).toList().forEach(SrpSession::disconnect)));
    };
  }

  private static void down(Located<String> names, ScenarioPlan plan) {
    plan.now(StepKind.TARGET_DOWN.of(names.value()), setEnabled(names, plan, false));
    plan.undo(StepKind.TARGET_UP.of(names.value()), setEnabled(names, plan, true));
  }

  private static void up(Located<String> names, ScenarioPlan plan) {
    plan.now(StepKind.TARGET_UP.of(names.value()), setEnabled(names, plan, true));
  }

  private static void failOver(Located<String> names, ScenarioPlan plan) {
    plan.now(StepKind.CONTROLLER_FAILOVER.of(names.value()), setFailedOver(names, plan, true));
    plan.undo(StepKind.CONTROLLER_FAILBACK.of(names.value()), setFailedOver(names, plan, false));
  }

  private static void failBack(Located<String> names, ScenarioPlan plan) {
    plan.now(StepKind.CONTROLLER_FAILBACK.of(names.value()), setFailedOver(names, plan, false));
  }

  private static Consumer<Testbed> setFailedOver(
      Located<String> names, ScenarioPlan plan, boolean isFailedOver) {
    List<StorageArray.Controller> controllers = SrpValues.controllers(plan, names);
    return testbed ->
        controllers.forEach(
            controller -> testbed.srpTargets().setFailedOver(controller, isFailedOver));
  }

  private static Consumer<Testbed> setEnabled(
      Located<String> names, ScenarioPlan plan, boolean isUp) {
    List<PortRef> ports = SrpValues.targetPorts(plan, names);
    return testbed -> ports.forEach(port -> testbed.srpTargets().setEnabled(port, isUp));
  }
}
