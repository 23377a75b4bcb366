package dev.weft.session.scenario.fuzz;

import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Steps that fill and change the endpoint tables, on a fabric that has IPoIB interfaces. */
final class IpMoves {
  static final List<Move> ALL =
      List.of(
          IpMoves::ping,
          IpMoves::ping,
          scene ->
              onGroup(
                      scene,
                      "join_multicast",
                      "hosts",
                      fields -> fields.put("send_only", scene.dice().oneIn(4)))
                  .map(scene::oftenForAWhile),
          scene -> onGroup(scene, "leave_multicast", "hosts", fields -> fields),
          scene -> onGroup(scene, "multicast", "from", fields -> series(scene, fields)),
          scene ->
              scene
                  .dice()
                  .pickIfAny(scene.interfaces())
                  .map(one -> Scene.step("restart_ipoib", one.address())));

  /** So few that steps meet in them. */
  private static final int GROUPS = 3;

  private static final int MOST_TARGETS = 4;

  private IpMoves() {}

  private static Optional<Fields> ping(Scene scene) {
    return scene.dice().pickIfAny(scene.interfaces()).flatMap(from -> ping(scene, from));
  }

  private static Optional<Fields> ping(Scene scene, InterfaceSettings from) {
    List<IpAddress> peers =
        scene.interfaces().stream()
            .map(InterfaceSettings::address)
            .filter(to -> from.reaches(to) && !to.equals(from.address()))
            .toList();
    if (peers.isEmpty()) {
      return Optional.empty();
    }
    String to =
        Stream.generate(() -> scene.dice().pick(peers).toString())
            .limit(MOST_TARGETS)
            .distinct()
            .collect(Collectors.joining(","));
    return Optional.of(
        Scene.step("ping", series(scene, new Fields().put("from", from.address()).put("to", to))));
  }

  private static Optional<Fields> onGroup(
      Scene scene, String kind, String who, UnaryOperator<Fields> more) {
    Dice dice = scene.dice();
    return dice.pickIfAny(scene.interfaces())
        .map(
            one ->
                Scene.step(
                    kind,
                    more.apply(
                        new Fields()
                            .put(who, one.address())
                            .put("group", "239.0.0." + dice.between(1, GROUPS)))));
  }

  /** Long enough for later faults to meet it. */
  private static Fields series(Scene scene, Fields fields) {
    return fields
        .put("count", scene.dice().between(1, 60))
        .put(
            "interval",
            Durations.text(scene.dice().time(Duration.ofMillis(1), Duration.ofSeconds(1))));
  }
}
