package dev.weft.session.scenario.fuzz;

import dev.weft.topology.Node;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Steps that connect initiators, load their disks and fail target ports, on a fabric with targets.
 */
final class StorageMoves {
  static final List<Move> ALL =
      List.of(
          StorageMoves::load,
          StorageMoves::connect,
          StorageMoves::failTarget,
          StorageMoves::unplugTarget,
          scene -> Optional.of(Scene.step("target_up", targetPort(scene))),
          scene ->
              Optional.of(
                  Scene.step(
                      "srp_disconnect",
                      new Fields().put("from", initiator(scene)).put("to", targetPort(scene)))));

  /** So few that the steps meet on them. */
  private static final int INITIATORS = 2;

  private static final int MOST_IOS = 300;

  private StorageMoves() {}

  /** What every trial begins with, so that its faults have something to meet. */
  static List<Fields> opening(Scene scene) {
    List<Fields> steps = new ArrayList<>();
    for (String host : initiators(scene)) {
      steps.add(connect(host));
      steps.add(load(scene, host));
    }
    return steps;
  }

  private static Optional<Fields> connect(Scene scene) {
    return Optional.of(connect(initiator(scene)));
  }

  private static Fields connect(String host) {
    return Scene.step("srp_connect", new Fields().put("from", host).put("mapping", "all"));
  }

  private static Optional<Fields> load(Scene scene) {
    return Optional.of(load(scene, initiator(scene)));
  }

  /** The span is small, so that a write which lands late has a newer one to spoil. */
  private static Fields load(Scene scene, String host) {
    Dice dice = scene.dice();
    int kibibytes = dice.oneIn(8) ? 260 : 4 * dice.between(1, 4);
    return Scene.step(
        "io",
        new Fields()
            .put("from", host)
            .put("pattern", "random")
            .put("reads", "30%")
            .put("size", kibibytes + "KiB")
            .put("span", kibibytes * dice.between(1, 16) + "KiB")
            .put("depth", dice.between(1, 8))
            .put("count", dice.between(1, kibibytes > 16 ? MOST_IOS / 10 : MOST_IOS))
            .put(
                "think_time",
                Durations.text(dice.time(Duration.ofNanos(10_000), Duration.ofMillis(500))))
            .put("verify", true));
  }

  private static Optional<Fields> failTarget(Scene scene) {
    return Optional.of(scene.oftenForAWhile(Scene.step("target_down", targetPort(scene))));
  }

  /** Unlike a logout, this leaves the target with commands that their initiator will give up. */
  private static Optional<Fields> unplugTarget(Scene scene) {
    return scene
        .dice()
        .pickIfAny(scene.hostPorts().stream().filter(scene.targetPorts()::contains).toList())
        .map(port -> scene.forAWhile(Scene.step("link_down", scene.name(port))));
  }

  private static String targetPort(Scene scene) {
    return scene.name(scene.dice().pick(scene.targetPorts()));
  }

  private static String initiator(Scene scene) {
    return scene.dice().pick(initiators(scene));
  }

  /** The first hosts of the file, and those with targets only if there is no other. */
  private static List<String> initiators(Scene scene) {
    Set<String> arrays =
        scene.targetPorts().stream()
            .map(port -> scene.topology().node(port).host())
            .collect(Collectors.toSet());
    List<String> others =
        scene.topology().nodes().stream()
            .filter(Node::isHostAdapter)
            .map(Node::host)
            .distinct()
            .filter(host -> !arrays.contains(host))
            .limit(INITIATORS)
            .toList();
    return others.isEmpty() ? List.of(Collections.min(arrays)) : others;
  }
}
