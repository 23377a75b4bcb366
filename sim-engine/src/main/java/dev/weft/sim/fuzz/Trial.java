package dev.weft.sim.fuzz;

import dev.weft.sim.Simulation;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.script.FuzzReplay;
import dev.weft.sim.script.Scenario;
import dev.weft.sm.RunObserver;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.tree.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Faults, the time at which loss and silence are lifted, and that at which the invariants must
 * hold.
 */
public record Trial(
    Subject subject, List<Tree.Mapping> faults, Duration healing, Duration judgement) {
  /** The seed of the devices, which is the one that {@code weft run} has by default. */
  private static final long DEVICE_SEED = 1;

  /**
   * What went wrong.
   *
   * @param kind the name of an invariant, or {@link #CRASH}
   */
  public record Breach(String kind, String actual) {
    public static final String CRASH = "crash";
  }

  public static Trial of(Subject subject, long seed) {
    return Inventor.invent(subject, seed);
  }

  /** The file that is played, and that replays it. */
  public FabricFile file() {
    return subject.withScenario(FuzzReplay.steps(faults, healing, judgement));
  }

  /**
   * Plays the trial, and tells of the first invariant that is broken.
   *
   * @throws InputException if a step names a cable or a manager that is not there
   */
  public Optional<Breach> play() {
    FabricFile file = file();
    Scenario scenario = Scenario.of(file, UnaryOperator.identity());
    try (Simulation simulation = Installation.in(file).boot(DEVICE_SEED, 1, RunObserver.NONE)) {
      return scenario.play(simulation, subject.managers()).failures().stream()
          .findFirst()
          .map(verdict -> new Breach(verdict.expected(), verdict.actual()));
    } catch (RuntimeException e) {
      return Optional.of(new Breach(Breach.CRASH, e.toString()));
    }
  }

  Trial with(List<Tree.Mapping> otherFaults) {
    return new Trial(subject, List.copyOf(otherFaults), healing, judgement);
  }
}
