package dev.weft.session.scenario.fuzz;

import dev.weft.management.event.Progress;
import dev.weft.topology.file.Fields;
import dev.weft.topology.input.InputException;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Removes steps from a failing trial, as long as the same invariant still breaks. */
public final class Shrinker {
  /** A trial, and how it fails. */
  public record Shrunken(FuzzTrial trial, FuzzTrial.Breach breach) {}

  private final Progress progress;
  private Shrunken best;
  private int tries;

  private Shrinker(Shrunken start, Progress progress) {
    best = start;
    this.progress = progress;
  }

  /** The result no longer fails if any one step, or any one {@code for}, is removed. */
  public static Shrunken shrink(FuzzTrial trial, FuzzTrial.Breach breach, Progress progress) {
    Shrinker shrinker = new Shrinker(new Shrunken(trial, breach), progress);
    FuzzTrial before;
    do {
      before = shrinker.best.trial;
      for (int run = shrinker.faults().size(); run > 0; run /= 2) {
        shrinker.dropRuns(run);
      }
      shrinker.dropUndoing();
    } while (!shrinker.best.trial.faults().equals(before.faults()));
    return shrinker.best;
  }

  /** From the end, since later steps may need the cables and managers of earlier ones. */
  private void dropRuns(int length) {
    for (int end = faults().size(); end > 0; end -= length) {
      List<Tree.Mapping> rest = faults();
      rest.subList(Math.max(0, end - length), end).clear();
      keepIfFailing(rest);
    }
  }

  private void dropUndoing() {
    for (int index = 0; index < faults().size(); index++) {
      List<Tree.Mapping> simpler = faults();
      Tree.Mapping step = simpler.get(index);
      Tree.Mapping lasting = Fields.without(step, "for").toTree();
      if (lasting.entries().size() < step.entries().size()) {
        simpler.set(index, lasting);
        keepIfFailing(simpler);
      }
    }
  }

  private void keepIfFailing(List<Tree.Mapping> faults) {
    progress.report("Shrinking", ++tries, Progress.UNKNOWN_TOTAL);
    FuzzTrial candidate = best.trial.with(faults);
    breachOf(candidate)
        .filter(breach -> breach.kind().equals(best.breach.kind()))
        .ifPresent(breach -> best = new Shrunken(candidate, breach));
  }

  private static Optional<FuzzTrial.Breach> breachOf(FuzzTrial candidate) {
    try {
      return candidate.play();
    } catch (InputException needsAStepThatIsGone) {
      return Optional.empty();
    }
  }

  private List<Tree.Mapping> faults() {
    return new ArrayList<>(best.trial.faults());
  }
}
