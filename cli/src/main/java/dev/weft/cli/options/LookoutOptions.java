package dev.weft.cli.options;

import dev.weft.cli.check.Lookout;
import dev.weft.cli.hardware.HardwareSession;
import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.sim.PlacedSm;
import dev.weft.sim.Simulation;
import dev.weft.sim.boot.Installation;
import dev.weft.sim.script.Scenario;
import dev.weft.sim.srp.SrpSection;
import dev.weft.sm.RunObserver;
import dev.weft.sm.SmSection;
import dev.weft.sm.SmSettings;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/**
 * The flags of every command that boots a file, plays its scenario and then looks through MADs, or
 * that looks at the real fabric.
 */
public final class LookoutOptions {
  @Mixin private SimulationOptions simulationOptions;
  @Mixin private FabricSource source;
  @Mixin private ManagerOptions options;

  public FabricSource source() {
    return source;
  }

  public int threads() {
    return options.threads();
  }

  /** The name that {@code --on} gives. */
  Optional<String> on() {
    return simulationOptions.on();
  }

  public Lookout open(Terminal terminal, RunObserver observer) {
    return source.isHardware()
        ? real(terminal, observer)
        : boot(source.read(terminal), terminal, observer);
  }

  /**
   * An expectation or a step that fails is only warned of: judging it is for {@code run}. Nor does
   * a command that looks open a volume's file, which the scenario's loads would write to.
   */
  Lookout.Simulated boot(FabricFile written, Terminal terminal, RunObserver observer) {
    FabricFile file = SrpSection.withVolumesInMemory(written);
    List<PlacedSm> managers = simulationOptions.managers(file, options.overrides());
    PortRef vantage = simulationOptions.vantage(file.topology(), managers);
    SmSettings settings = options.overrides().apply(PlacedSm.in(file).get(0).settings());
    Scenario scenario = Scenario.of(file, options.overrides());
    Simulation simulation =
        Installation.in(file).boot(simulationOptions.seed(), options.threads(), observer);
    try {
      Scenario.Ending ending = scenario.play(simulation, managers);
      ending
          .failures()
          .forEach(failure -> terminal.warn(failure.location() + ": " + failure.complaint()));
      ending
          .failedSteps()
          .forEach(failure -> terminal.warn(failure.location() + ": " + failure.complaint()));
      return new Lookout.Simulated(file, simulation, vantage, settings, ending);
    } catch (RuntimeException e) {
      simulation.close();
      throw e;
    }
  }

  private Lookout.Real real(Terminal terminal, RunObserver observer) {
    FabricFiles.Sections file = source.hardwareFile(terminal);
    List<SmSection> listed = SmSection.read(file.trees());
    // Looking needs no manager on this host, and those of one subnet have the same M_Keys.
    SmSettings settings = options.overrides().apply(listed.get(0).settings());

    HardwareSession session =
        new HardwareSession(
            source.openHardware(UmadPort.Access.READ_ONLY, options.threads(), observer));
    return new Lookout.Real(session, settings, file.cabling(), listed, source.names(terminal));
  }
}
