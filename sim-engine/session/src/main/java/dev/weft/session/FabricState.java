package dev.weft.session;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.sm.DryRun;
import dev.weft.management.sm.SweepResult;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A fabric as its bring-up or its scenario has left it.
 *
 * @param topology with the cables that there are now. That of real hardware has only what its sweep
 *     found.
 * @param longestTrain present in fast mode: the most packets that have travelled as one
 * @param dryRun present if this is real hardware, and nothing was written to it
 */
public record FabricState(
    Topology topology,
    boolean isSimulated,
    List<Manager> managers,
    List<Link> inactiveLinks,
    OptionalInt longestTrain,
    Optional<DryRun> dryRun,
    Optional<ScenarioOutcome> scenario) {
  /**
   * One subnet manager. What its last sweep set up stays in the devices, even if it has stopped
   * since.
   */
  public record Manager(PortRef port, SmState state, Optional<SweepResult> lastSweep, long smps) {
    /** Its last, if it is still running. */
    public Optional<SweepResult> sweep() {
      return lastSweep.filter(last -> state != SmState.INACTIVE);
    }

    public static Manager afterOneSweep(PortRef port, SweepResult sweep) {
      boolean isMaster = sweep.subnet().isPresent() && sweep.rival().isEmpty();
      return new Manager(
          port, isMaster ? SmState.MASTER : SmState.STANDBY, Optional.of(sweep), sweep.smps());
    }

    /** The subnet that this manager is master of. */
    public Optional<Subnet> subnet() {
      return lastSweep.filter(last -> state == SmState.MASTER).flatMap(SweepResult::subnet);
    }
  }

  public List<SweepResult> sweeps() {
    return managers.stream().flatMap(manager -> manager.sweep().stream()).toList();
  }

  /** The sweep whose routes the switches hold: a running manager's, or else a stopped one's. */
  public Optional<SweepResult> sweepInForce() {
    return Stream.concat(
            sweeps().stream(), managers.stream().flatMap(manager -> manager.lastSweep.stream()))
        .filter(sweep -> sweep.routes().isPresent())
        .findFirst();
  }
}
