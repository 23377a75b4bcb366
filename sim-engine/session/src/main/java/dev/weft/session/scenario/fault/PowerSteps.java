package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.Testbed;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** The steps that switch devices off and on. */
public final class PowerSteps {
  public static final List<Key<Step>> ALL =
      List.of(
          Step.key("power_off", PowerSteps::off, "cuts the power of a switch or a host"),
          Step.key(
              "power_on", PowerSteps::on, "starts a switch or a host with its factory settings"),
          Step.key(
              "reboot", PowerSteps::reboot, "cuts the power of a switch or a host for a second"));

  private static final Duration REBOOT_TIME = Duration.ofSeconds(1);

  private PowerSteps() {}

  private static void off(Located<String> nodes, ScenarioPlan plan) {
    plan.now(StepKind.POWER_OFF.of(nodes.value()), setPower(nodes, plan, false));
    plan.undo(StepKind.POWER_ON.of(nodes.value()), setPower(nodes, plan, true));
  }

  private static void on(Located<String> nodes, ScenarioPlan plan) {
    plan.now(StepKind.POWER_ON.of(nodes.value()), setPower(nodes, plan, true));
  }

  private static void reboot(Located<String> nodes, ScenarioPlan plan) {
    plan.now(StepKind.REBOOT.of(nodes.value()), setPower(nodes, plan, false));
    plan.after(REBOOT_TIME, StepKind.POWER_ON.of(nodes.value()), setPower(nodes, plan, true));
  }

  private static Consumer<Testbed> setPower(
      Located<String> nodes, ScenarioPlan plan, boolean isOn) {
    List<Integer> named = plan.names().nodes(nodes);
    return testbed -> named.forEach(node -> testbed.setPower(node, isOn));
  }
}
