package dev.weft.session.scenario.fuzz;

import dev.weft.management.mad.smp.Attribute;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Random steps on MADs and the agents that answer them. */
final class MadMoves {
  static final List<Move> ALL =
      List.of(
          state -> mishap(state, "mad_loss", share(state, MadMoves.MOST_LOSS_PERCENT)),
          state -> mishap(state, "mad_duplication", share(state, 100)),
          MadMoves::delay,
          state ->
              Optional.of(
                  state.oftenForAWhile(
                      TrialState.step("silent_sma", state.nodeName(state.endPort())))),
          state -> Optional.of(TrialState.step("heal", state.nodeName(state.endPort()))),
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
  static Fields lossEverywhere(TrialState state) {
    return TrialState.step("mad_loss", share(state, MOST_LOSS_PERCENT));
  }

  private static Optional<Fields> delay(TrialState state) {
    Fields value = share(state, 50);
    Duration by = state.dice().time(Duration.ofNanos(10_000), Duration.ofSeconds(1));
    return mishap(state, "mad_delay", value.put("by", Durations.text(by)));
  }

  private static Fields share(TrialState state, int mostPercent) {
    return new Fields().put("share", state.dice().between(1, mostPercent) + "%");
  }

  private static Optional<Fields> mishap(TrialState state, String kind, Fields value) {
    if (state.dice().oneIn(2)) {
      value.put("port", place(state));
    }
    if (state.dice().oneIn(3)) {
      value.put("attribute", state.dice().pick(SENT));
    }
    return Optional.of(state.oftenForAWhile(TrialState.step(kind, value)));
  }

  private static Optional<Fields> reject(TrialState state) {
    Dice dice = state.dice();
    Fields value = new Fields().put("port", place(state));
    if (dice.oneIn(2)) {
      value.put("attribute", dice.pick(WRITTEN));
    }
    if (dice.oneIn(2)) {
      value.put("count", dice.between(1, 8));
    }
    return Optional.of(state.oftenForAWhile(TrialState.step("reject_sets", value)));
  }

  private static String place(TrialState state) {
    return state
        .cabledPort()
        .filter(port -> state.dice().oneIn(2))
        .map(state::name)
        .orElseGet(() -> state.nodeName(state.endPort()));
  }
}
