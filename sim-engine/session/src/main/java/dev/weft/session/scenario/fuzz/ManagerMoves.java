package dev.weft.session.scenario.fuzz;

import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import java.util.List;
import java.util.Optional;

/** Steps that start and stop subnet managers. */
final class ManagerMoves {
  static final List<Move> ALL =
      List.of(ManagerMoves::start, ManagerMoves::restart, ManagerMoves::stop);

  private ManagerMoves() {}

  static Fields startOn(Scene scene, PortRef port) {
    return Scene.step("start_sm", scene.newManager(port));
  }

  private static Optional<Fields> start(Scene scene) {
    PortRef port = scene.endPort();
    Fields step = startOn(scene, port);
    return Optional.of(scene.holdsSurvivor(port) ? step : scene.oftenForAWhile(step));
  }

  /** By its whole entry, which still has the keys if shrinking takes away the first start. */
  private static Optional<Fields> restart(Scene scene) {
    return Optional.of(startOn(scene, scene.manager()));
  }

  private static Optional<Fields> stop(Scene scene) {
    PortRef port = scene.manager();
    Fields step = Scene.step("stop_sm", scene.name(port));
    return Optional.of(
        scene.holdsSurvivor(port) ? scene.forAWhile(step) : scene.oftenForAWhile(step));
  }
}
