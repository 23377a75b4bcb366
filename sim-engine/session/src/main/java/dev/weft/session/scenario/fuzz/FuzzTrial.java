package dev.weft.session.scenario.fuzz;

import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.scenario.script.FuzzReplay;
import dev.weft.session.spec.FabricSpec;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Faults, the time at which loss and silence are lifted, and that at which the invariants must
 * hold.
 */
public record FuzzTrial(
    FuzzTarget target, List<Tree.Mapping> faults, Duration healing, Duration judgement) {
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

  public static FuzzTrial of(FuzzTarget target, long seed) {
    return TrialGenerator.generate(target, seed);
  }

  /** The fabric that is played, whose file replays it. */
  public FabricSpec spec() {
    return target.spec().withScenario(Fields.tree(FuzzReplay.steps(faults, healing, judgement)));
  }

  /**
   * Plays the trial, and tells of the first invariant that is broken.
   *
   * @throws InputException if a step names a cable or a manager that is not there
   */
  public Optional<Breach> play() {
    SimulatedSession session =
        SimulatedSession.boot(spec(), new SimulationSettings(DEVICE_SEED, 1), SessionObserver.NONE);
    try (session) {
      return session.play().failures().stream()
          .findFirst()
          .map(verdict -> new Breach(verdict.expected(), verdict.actual()));
    } catch (RuntimeException | AssertionError e) {
      return Optional.of(new Breach(Breach.CRASH, e.toString()));
    }
  }

  FuzzTrial with(List<Tree.Mapping> otherFaults) {
    return new FuzzTrial(target, List.copyOf(otherFaults), healing, judgement);
  }
}
