package dev.weft.sim.script;

import dev.weft.mad.smp.SmState;
import dev.weft.sim.Managers;
import dev.weft.sim.PlacedSm;
import dev.weft.sim.Simulation;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.ipoib.Network;
import dev.weft.sim.ipoib.PingFigures;
import dev.weft.sim.scenario.Cue;
import dev.weft.sim.scenario.Plan;
import dev.weft.sim.scenario.Player;
import dev.weft.sim.scenario.StepFailure;
import dev.weft.sim.scenario.Verdict;
import dev.weft.sim.srp.load.IoFigures;
import dev.weft.sim.srp.load.IoLoads;
import dev.weft.sim.traffic.Traffic;
import dev.weft.sim.traffic.TrafficReport;
import dev.weft.sm.Policy;
import dev.weft.sm.SmSettings;
import dev.weft.topology.Link;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A fabric file's steps, checked and ready to play.
 *
 * @param plan where the steps leave cables and managers, for further steps to go on from
 */
public record Scenario(List<Cue> cues, Plan plan) {
  /**
   * How a scenario ended.
   *
   * @param zeroNs the simulated time at which the first sweep ended
   * @param links the cables that there were in the end
   */
  public record Ending(
      long zeroNs,
      List<Verdict> verdicts,
      List<StepFailure> failedSteps,
      List<Managers.Status> managers,
      List<Link> links,
      Optional<TrafficReport> traffic,
      List<IoFigures> io,
      List<PingFigures> pings) {
    /** That of no scenario at all, after managers that have swept once. */
    public static Ending ofNothing(List<PlacedSm> placed, List<Link> links) {
      List<Managers.Status> managers =
          placed.stream()
              .map(sm -> new Managers.Status(sm, SmState.INACTIVE, Optional.empty(), 0))
              .toList();
      return new Ending(
          0, List.of(), List.of(), managers, links, Optional.empty(), List.of(), List.of());
    }

    public List<Verdict> failures() {
      return verdicts.stream().filter(verdict -> !verdict.passed()).toList();
    }
  }

  public static boolean isIn(FabricFile file) {
    return file.sections().containsKey(Script.NAME);
  }

  /** {@code overrides} applies to every manager that a step starts. */
  public static Scenario of(FabricFile file, UnaryOperator<SmSettings> overrides) {
    return of(file, overrides, List.of());
  }

  /** With more steps, such as flags stand for, ahead of the file's. */
  public static Scenario of(
      FabricFile file, UnaryOperator<SmSettings> overrides, List<Tree> firstSteps) {
    List<PlacedSm> managers = PlacedSm.in(file);
    Policy policy = managers.get(0).settings().policy();
    Plan plan =
        new Plan(
            file.topology(),
            managers,
            Installation.in(file).software(),
            settings -> overrides.apply(settings.withPolicy(policy)));
    List<Tree> steps = new ArrayList<>(firstSteps);
    Tree section = file.sections().get(Script.NAME);
    if (section != null) {
      steps.addAll(FuzzReplay.upgrade(ValueType.listOf(ValueType.tree()).read(section)));
    }
    return new Scenario(
        Script.read(new Tree.Sequence(steps, Location.of(file.name())), plan), plan);
  }

  /** Starts the managers, and runs until the steps and the sweeps that they cause are over. */
  public Ending play(Simulation simulation, List<PlacedSm> managers) {
    return simulation.operate(
        (testbed, done) -> {
          Traffic.on(testbed).keepHistory();
          List<Verdict> verdicts = new ArrayList<>();
          List<StepFailure> failedSteps = new ArrayList<>();
          Player player = new Player(testbed, verdicts::add, failedSteps::add);
          Supplier<List<IoFigures>> loads = IoLoads.on(testbed).keepAll();
          Supplier<List<PingFigures>> pings = Network.on(testbed).keepPings();
          Runnable finish =
              () ->
                  done.accept(
                      new Ending(
                          player.zeroNs(),
                          verdicts,
                          failedSteps,
                          testbed.managers().all(),
                          testbed.cabling().links(),
                          Traffic.on(testbed).report(),
                          loads.get(),
                          pings.get()));
          player.start(cues, managers, () -> player.whenSettled(finish));
        });
  }
}
