package dev.weft.session.scenario.fuzz;

import dev.weft.management.mad.smp.Attribute;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Steps that befall MADs and the agents that answer them. */
final class MadMoves {
  static final List<Move> ALL =
      List.of(
          scene -> mishap(scene, "mad_loss", share(scene, MadMoves.MOST_LOSS_PERCENT)),
          scene -> mishap(scene, "mad_duplication", share(scene, 100)),
          MadMoves::delay,
          scene ->
              Optional.of(
                  scene.oftenForAWhile(Scene.step("silent_sma", scene.nodeName(scene.endPort())))),
          scene -> Optional.of(Scene.step("heal", scene.nodeName(scene.endPort()))),
          MadMoves::reject);

  private static final int MOST_LOSS_PERCENT = 10;
  private static final List<Attribute> WRITTEN =
      List.of(Attribute.PORT_INFO, Attribute.SWITCH_INFO, Attribute.LINEAR_FORWARDING_TABLE);
  private static final List<Attribute> SENT =
      Stream.concat(
              WRITTEN.stream(), Stream.of(Attribute.NODE_INFO, Attribute.SM_INFO, Attribute.NOTICE))
          .toList();

  private MadMoves() {}

  /** Loss of any MAD anywhere, until the fabric is healed. */
  static Fields lossEverywhere(Scene scene) {
    return Scene.step("mad_loss", share(scene, MOST_LOSS_PERCENT));
  }

  private static Optional<Fields> delay(Scene scene) {
    Fields value = share(scene, 50);
    Duration by = scene.dice().time(Duration.ofNanos(10_000), Duration.ofSeconds(1));
    return mishap(scene, "mad_delay", value.put("by", Durations.text(by)));
  }

  private static Fields share(Scene scene, int mostPercent) {
    return new Fields().put("share", scene.dice().between(1, mostPercent) + "%");
  }

  private static Optional<Fields> mishap(Scene scene, String kind, Fields value) {
    if (scene.dice().oneIn(2)) {
      value.put("port", place(scene));
    }
    if (scene.dice().oneIn(3)) {
      value.put("attribute", scene.dice().pick(SENT));
    }
    return Optional.of(scene.oftenForAWhile(Scene.step(kind, value)));
  }

  private static Optional<Fields> reject(Scene scene) {
    Dice dice = scene.dice();
    Fields value = new Fields().put("port", place(scene));
    if (dice.oneIn(2)) {
      value.put("attribute", dice.pick(WRITTEN));
    }
    if (dice.oneIn(2)) {
      value.put("count", dice.between(1, 8));
    }
    return Optional.of(scene.oftenForAWhile(Scene.step("reject_sets", value)));
  }

  private static String place(Scene scene) {
    return scene
        .cabledPort()
        .filter(port -> scene.dice().oneIn(2))
        .map(scene::name)
        .orElseGet(() -> scene.nodeName(scene.endPort()));
  }
}
