package dev.weft.session.scenario.fuzz;

import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes up the trial of a seed. */
final class TrialGenerator {
  private static final int MOST_FAULTS = 24;
  private static final int FEW_KINDS = 6;

  /** A manager sweeps this long after a trap, and on a small fabric is done in a few more. */
  private static final Duration TRAP_TO_SWEEP = Duration.ofMillis(10);

  /**
   * Time for the longest fault and then the longest lease to run out, and for a sweep's retries.
   */
  private static final Duration RECOVERY = TrialState.LONGEST_FAULT.multipliedBy(3);

  /** A failover, a handover and a read-back may follow each other, and each waits for a poll. */
  private static final int RECOVERY_INTERVALS = 6;

  /** A burst is still under way for about this long. */
  private static final Duration BURST = Duration.ofNanos(40_000);

  private final boolean isLoaded;
  private final Dice dice;
  private final TrialState state;
  private final List<Tree.Mapping> faults = new ArrayList<>();

  private TrialGenerator(FuzzTarget target, long seed) {
    dice = new Dice(seed);
    state = new TrialState(target, dice);
    isLoaded =
        target.spec().managers().stream()
            .anyMatch(
                manager ->
                    manager.settings().isAdaptive() || manager.settings().controlsCongestion());
  }

  static FuzzTrial generate(FuzzTarget given, long seed) {
    // With dice of its own, so that stating a setting in the file does not shift the other choices.
    FuzzTarget target = Variations.of(given, new Dice(~seed));
    TrialGenerator generator = new TrialGenerator(target, seed);
    generator.boot();
    Duration healing = generator.addFaults();
    return new FuzzTrial(
        target,
        List.copyOf(generator.faults),
        healing,
        healing
            .plus(RECOVERY)
            .plus(target.longestSweepInterval().multipliedBy(RECOVERY_INTERVALS)));
  }

  private void boot() {
    for (int more = dice.between(0, 2); more > 0; more--) {
      add("boot", ManagerMoves.startOn(state, state.endPort()));
    }
    state.chooseSurvivor();
    if (dice.oneIn(3)) {
      add("boot", MadMoves.lossEverywhere(state));
    }
    for (List<Move> moves :
        List.of(MadMoves.ALL, MadMoves.ALL, dice.pick(List.of(CableMoves.ALL, DeviceMoves.ALL)))) {
      if (dice.oneIn(3)) {
        dice.pick(moves).make(state).ifPresent(step -> add("boot", step));
      }
    }
  }

  /**
   * A seed uses only a few kinds of step, so that each comes often. Returns when to heal the
   * fabric.
   */
  private Duration addFaults() {
    int kinds = dice.between(2, dice.oneIn(2) ? FEW_KINDS : Move.ALL.size());
    List<Move> moves =
        new ArrayList<>(Stream.generate(() -> dice.pick(Move.ALL)).limit(kinds).toList());
    if (!state.interfaces().isEmpty()) {
      moves.addAll(IpMoves.ALL);
    }
    if (!state.targetPorts().isEmpty()) {
      moves.addAll(StorageMoves.of(state));
      StorageMoves.opening(state).forEach(step -> add(Durations.text(Duration.ZERO), step));
    }
    Duration now = Duration.ZERO;
    for (int left = dice.between(1, MOST_FAULTS); left > 0; left--) {
      now = now.plus(pause());
      if (isLoaded && dice.oneIn(3)) {
        String start = Durations.text(now);
        Bursts.make(state).ifPresent(step -> add(start, step));
        now = now.plus(dice.time(Duration.ofNanos(2_000), BURST));
      }
      String at = Durations.text(now);
      dice.pick(moves).make(state).ifPresent(step -> add(at, step));
    }
    return now.plus(pause());
  }

  /** Short pauses land in the sweep of a manager that has just started, or has just had a trap. */
  private Duration pause() {
    Duration inSweep = dice.time(Duration.ofNanos(10_000), Duration.ofMillis(10));
    return switch (dice.between(0, 3)) {
      case 0 -> inSweep;
      case 1 -> TRAP_TO_SWEEP.plus(inSweep);
      case 2 -> dice.time(Duration.ofMillis(10), Duration.ofSeconds(2));
      default -> dice.time(Duration.ofSeconds(1), TrialState.LONGEST_FAULT);
    };
  }

  private void add(String at, Fields step) {
    boolean waits = step.toTree().entries().get(0).key().equals("after");
    Fields timed = waits ? new Fields() : new Fields().put("at", at);
    step.toTree().entries().forEach(entry -> timed.put(entry.key(), entry.value()));
    state.add(timed.toTree());
    faults.add(timed.toTree());
  }
}
