package dev.weft.session.scenario.fuzz;

import dev.weft.topology.PortRef;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Steps that befall cables. */
final class CableMoves {
  static final List<Move> ALL =
      List.of(
          scene -> cable(scene).map(port -> scene.oftenForAWhile(Scene.step("link_down", port))),
          scene ->
              cableOrAll(scene).map(ports -> scene.oftenForAWhile(Scene.step("link_down", ports))),
          scene -> cableOrAll(scene).map(ports -> Scene.step("link_up", ports)),
          scene -> cable(scene).map(port -> Scene.step("remove_cable", port)),
          CableMoves::flap,
          CableMoves::changeRate,
          CableMoves::add,
          CableMoves::move,
          CableMoves::addErrors);

  private static final int MOST_FLAPS = 6;
  private static final List<String> RATES =
      List.of("1xSDR", "4xSDR", "4xQDR", "4xFDR10", "1xEDR", "4xEDR", "2xHDR", "4xHDR", "4xNDR");

  private CableMoves() {}

  private static Optional<String> cable(Scene scene) {
    return scene.cabledPort().map(scene::name);
  }

  private static Optional<String> cableOrAll(Scene scene) {
    return scene.cabledPort().map(scene.dice().oneIn(2) ? scene::name : scene::nodeName);
  }

  private static Optional<Fields> flap(Scene scene) {
    Duration period =
        scene.dice().time(Duration.ofMillis(2), Scene.LONGEST_FAULT.dividedBy(MOST_FLAPS));
    return cable(scene)
        .map(
            port ->
                Scene.step(
                    "link_flap",
                    new Fields()
                        .put("port", port)
                        .put("times", scene.dice().between(1, MOST_FLAPS))
                        .put("period", Durations.text(period))));
  }

  private static Optional<Fields> changeRate(Scene scene) {
    return cable(scene)
        .map(
            port ->
                Scene.step(
                    "cable_rate",
                    new Fields().put("port", port).put("rate", scene.dice().pick(RATES))));
  }

  private static Optional<Fields> add(Scene scene) {
    Optional<PortRef> one = scene.freePort();
    return one.flatMap(first -> scene.freePort().filter(other -> !other.equals(first)))
        .map(
            other ->
                Scene.step(
                    "add_cable", scene.name(one.orElseThrow()) + " -- " + scene.name(other)));
  }

  private static Optional<Fields> move(Scene scene) {
    Fields ends = new Fields();
    return cable(scene)
        .map(from -> ends.put("from", from))
        .flatMap(begun -> scene.freePort())
        .map(to -> Scene.step("move_cable", ends.put("to", scene.name(to))));
  }

  private static Optional<Fields> addErrors(Scene scene) {
    return cable(scene)
        .map(
            port ->
                Scene.step(
                    "symbol_errors",
                    new Fields().put("port", port).put("count", scene.dice().between(1, 100_000))));
  }
}
