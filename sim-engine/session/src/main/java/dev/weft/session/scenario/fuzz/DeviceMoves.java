package dev.weft.session.scenario.fuzz;

import dev.weft.management.mad.perf.Counter;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import java.util.List;
import java.util.Optional;

/** Steps that befall a switch or a host. */
final class DeviceMoves {
  static final List<Move> ALL =
      List.of(
          DeviceMoves::powerOff,
          scene -> Optional.of(Scene.step("power_on", scene.nodeName(scene.endPort()))),
          scene -> Optional.of(Scene.step("reboot", scene.nodeName(scene.endPort()))),
          DeviceMoves::setCounter,
          DeviceMoves::setKey,
          DeviceMoves::join);

  private DeviceMoves() {}

  private static Optional<Fields> powerOff(Scene scene) {
    PortRef port = scene.endPort();
    Fields step = Scene.step("power_off", scene.nodeName(port));
    return Optional.of(
        scene.holdsSurvivor(port) ? scene.forAWhile(step) : scene.oftenForAWhile(step));
  }

  private static Optional<Fields> setCounter(Scene scene) {
    Dice dice = scene.dice();
    return scene
        .cabledPort()
        .map(
            port ->
                Scene.step(
                    "set_counter",
                    new Fields()
                        .put("port", scene.name(port))
                        .put("counter", dice.pick(List.of(Counter.values())))
                        .put("value", dice.between(0, 100_000))));
  }

  /** The key has a lease, or no manager could ever take the port back. */
  private static Optional<Fields> setKey(Scene scene) {
    Dice dice = scene.dice();
    return Optional.of(
        Scene.step(
            "set_m_key",
            new Fields()
                .put("port", scene.name(scene.endPort()))
                .put("m_key", "0xbad" + dice.between(0, 9))
                .put("protection", dice.between(0, 3))
                .put(
                    "lease",
                    dice.between(1, Math.toIntExact(Scene.LONGEST_FAULT.toSeconds())) + "s")));
  }

  private static Optional<Fields> join(Scene scene) {
    return Optional.of(scene.endPort())
        .filter(port -> scene.topology().node(port).isHostAdapter())
        .map(port -> Scene.step("join_broadcast", scene.name(port)));
  }
}
