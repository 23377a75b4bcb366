package dev.weft.cli.options;

import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.hardware.HardwareSession;
import dev.weft.session.Session;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.SimulationSettings;
import dev.weft.session.spec.FabricSpec;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** The flags by which a command gets its {@link Session}, on a file or on the real fabric. */
public final class SessionOptions {
  @Mixin private SimulationOptions simulation;
  @Mixin private FabricSource source;
  @Mixin private ManagerOptions manager;

  public FabricSource source() {
    return source;
  }

  public int threads() {
    return manager.threads();
  }

  /** The name that {@code --on} gives. */
  Optional<String> on() {
    return simulation.on();
  }

  public SimulatedSession boot(
      FabricSpec spec,
      Optional<SimulationSettings.Pcap> pcap,
      boolean isFast,
      SessionObserver observer) {
    return SimulatedSession.boot(
        spec, simulation.settings(threads(), pcap).withFast(isFast), observer);
  }

  /** The real fabric, for a subnet manager. */
  public HardwareSession openHardware(
      HardwareOptions hardware, Terminal terminal, SessionObserver observer) {
    return source.openHardware(source.readForHardware(terminal), hardware, threads(), observer);
  }

  /** A fabric to look at: the real one as it is, or a file's once its scenario has been played. */
  public Session openToLook(Terminal terminal, SessionObserver observer) {
    return source.isHardware()
        ? source.openHardware(source.readForHardware(terminal), observer)
        : bootToLook(terminal, observer);
  }

  SimulatedSession bootToLook(Terminal terminal, SessionObserver observer) {
    return SimulatedSession.afterScenario(
        source.read(terminal), simulation.settings(threads(), Optional.empty()), observer);
  }
}
