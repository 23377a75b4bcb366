package dev.weft.session.scenario.storage;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.srp.initiator.SrpSession;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.List;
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
  private static final Key<Step> TARGET_DOWN =
      new Key<>(
          "target_down",
          PortSelector.TYPE.map(ports -> plan -> switchTargets(plan, ports, false)),
          "makes target ports drop their initiators and reject logins");
  private static final Key<Step> TARGET_UP =
      new Key<>(
          "target_up",
          PortSelector.TYPE.map(ports -> plan -> switchTargets(plan, ports, true)),
          "makes target ports take logins again");

  public static final List<Key<Step>> ALL =
      List.of(SrpConnect.KEY, DISCONNECT, TARGET_DOWN, TARGET_UP, StartIo.KEY);
  public static final List<CheckKind> CHECKS = List.of(IoCheck.KIND, DiskCheck.KIND);

  private SrpSteps() {}

  private static Step disconnect(Values values) {
    return plan -> {
      SrpValues.section(plan, values.location());
      Function<Testbed, Stream<SrpSession>> sessions = SrpValues.sessions(plan, values);
      plan.now(
          "SRP logout: " + SrpValues.ends(values),
          testbed ->
              sessions
                  .apply(testbed)
                  .toList()
                  .forEach(
                      session -> testbed.host(session.port()).srpInitiator().disconnect(session)));
    };
  }

  private static void switchTargets(ScenarioPlan plan, Located<String> names, boolean isUp) {
    List<PortRef> ports = SrpValues.targetPorts(plan, names);
    plan.now(
        (isUp ? "target up: " : "target down: ") + names.value(),
        testbed -> ports.forEach(port -> testbed.srpTargets().setEnabled(port, isUp)));
    if (!isUp) {
      plan.undo(
          "target up: " + names.value(),
          testbed -> ports.forEach(port -> testbed.srpTargets().setEnabled(port, true)));
    }
  }
}
