package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.sm.SweepResult;
import dev.weft.session.FabricState;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.ScheduledStep;
import dev.weft.session.scenario.Verdict;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.Overrides;
import dev.weft.simulator.HostSoftware;
import dev.weft.simulator.Lab;
import dev.weft.simulator.Testbed;
import dev.weft.topology.Link;
import dev.weft.topology.file.InputFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plays a fabric file's scenario, and keeps what it left for a test to look at. */
public record Rig(
    ScenarioOutcome ending,
    List<String> timeline,
    List<Link> inactiveLinks,
    List<FabricState.Manager> managers) {
  public static Rig play(String yaml) {
    return play(yaml, testbed -> {});
  }

  /** {@code prepare} runs before the file's software is installed. */
  public static Rig play(String yaml, HostSoftware prepare) {
    FabricSpec spec = spec(yaml);
    List<HostSoftware> software =
        Stream.concat(Stream.of(prepare), spec.software().stream()).toList();
    return play(
        new FabricSpec(
            spec.file(),
            spec.inputs(),
            spec.overrides(),
            spec.managers(),
            software,
            spec.scenario()));
  }

  public static Rig play(FabricSpec spec) {
    try (SimulatedSession session = boot(spec)) {
      ScenarioOutcome ending = session.play();
      FabricState state = session.state().orElseThrow();
      List<String> timeline =
          session.timeline(Optional.of(0L)).stream()
              .map(entry -> entry.timeNs() + " " + entry.source() + " " + entry.text())
              .toList();
      return new Rig(ending, timeline, state.inactiveLinks(), state.managers());
    }
  }

  public static FabricSpec spec(String yaml) {
    return FabricSpec.of(Lab.file(yaml), new InputFiles(), Overrides.NONE);
  }

  public static SimulatedSession boot(FabricSpec spec) {
    return SimulatedSession.boot(spec, new SimulationSettings(1, 2), SessionObserver.NONE);
  }

  public static List<ScheduledStep> steps(FabricSpec spec) {
    return spec.newPlan().schedule(spec.scenario().orElse(List.of()));
  }

  /** For a simulation that is no session's. It cannot play {@code logged}. */
  public static ScenarioPlayer player(Testbed testbed, Consumer<Verdict> onVerdict) {
    return new ScenarioPlayer(testbed, null, onVerdict, failure -> {});
  }

  /** Plays a scenario that expects something, and requires that all of it is met. */
  public static Rig passing(String yaml) {
    Rig rig = play(yaml);
    assertThat(rig.ending.failures()).as("%s", String.join("\n", rig.timeline)).isEmpty();
    assertThat(rig.ending.verdicts()).isNotEmpty();
    return rig;
  }

  /** The last sweep of the first manager. */
  public SweepResult lastSweep() {
    return managers.get(0).sweep().orElseThrow();
  }
}
