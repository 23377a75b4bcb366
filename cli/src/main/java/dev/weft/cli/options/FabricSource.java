package dev.weft.cli.options;

import dev.weft.cli.output.Terminal;
import dev.weft.passthrough.hardware.HardwareSession;
import dev.weft.passthrough.hardware.HardwareSettings;
import dev.weft.session.SessionObserver;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.session.spec.OverwriteGuard;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What a command works on: a file, the real fabric, or the real fabric with a file's settings. */
public final class FabricSource {

  private static final List<String> HARDWARE_ONLY = List.of("-C", "-P", "--apply", "--state");
  private static final List<String> SIMULATION_ONLY =
      List.of(
          "--seed",
          "--no-sm",
          "--adaptive-routing",
          "--model",
          "--tables",
          "--on",
          "--name",
          "--traffic",
          "--job",
          "--flows",
          "--fast",
          "--pcap",
          "--pcap-ports");

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Parameters(
      arity = "0..1",
      paramLabel = "FABRIC",
      description = "A fabric file in YAML or a capture, or - for standard input.")
  private @Nullable Path path;

  @Mixin private SiteOptions site;

  @Option(
      names = "--hardware",
      description = "Work on the real fabric. A FABRIC file then supplies the settings.")
  private boolean hardware;

  @Option(
      names = {"-C", "--Ca"},
      paramLabel = "CA",
      description = "The local device, such as mlx5_0.")
  private @Nullable String ca;

  @Option(
      names = {"-P", "--Port"},
      paramLabel = "PORT",
      description = "The local device's port.")
  private int port;

  /** Also refuses the flags that belong to the other kind of fabric. */
  public boolean isHardware() {
    return isHardwareExcusing(List.of());
  }

  /** The same, for a command in which -C and -P choose among a simulated host's ports too. */
  boolean isHardwareWithPortsInFiles() {
    return isHardwareExcusing(List.of("-C", "-P"));
  }

  /** Whether -C and -P, as far as they are given, name a port. */
  boolean chooses(String device, int number) {
    return (ca == null || ca.equals(device)) && (port == 0 || port == number);
  }

  private boolean isHardwareExcusing(List<String> excused) {
    for (String flag : hardware ? SIMULATION_ONLY : HARDWARE_ONLY) {
      if (!excused.contains(flag)
          && command.commandLine().getParseResult().hasMatchedOption(flag)) {
        throw misuse(
            flag + (hardware ? " is for simulation, not for --hardware" : " needs --hardware"));
      }
    }
    return hardware;
  }

  public SpecReader reader(Terminal terminal) {
    return site.reader(terminal);
  }

  public FabricSpec read(Terminal terminal) {
    Path file = path();
    return reader(terminal).read(file);
  }

  /** The file that goes with {@code --hardware}, if one does. */
  public HardwareSpec readForHardware(Terminal terminal) {
    return reader(terminal).readForHardware(Optional.ofNullable(path));
  }

  /** Gives up the word that was taken for FABRIC, when it was the command's next parameter. */
  public String disownPath() {
    String word = path().toString();
    path = null;
    return word;
  }

  public OverwriteGuard guard(Terminal terminal) {
    return site.guard(terminal);
  }

  /** Opens the real fabric for reading alone. */
  public HardwareSession openHardware(HardwareSpec spec, SessionObserver observer) {
    return openHardware(spec, new HardwareOptions(), 1, observer);
  }

  HardwareSession openHardware(
      HardwareSpec spec, HardwareOptions options, int threads, SessionObserver observer) {
    if (port < 0 || port > Node.MAX_PORTS) {
      throw misuse("-P takes a port number, such as 1");
    }
    return new HardwareSession(
        spec, new HardwareSettings(ca, port, options.access(), threads, options.state()), observer);
  }

  public ParameterException misuse(String message) {
    return new ParameterException(command.commandLine(), message);
  }

  public Path path() {
    if (path == null) {
      throw misuse("Name a FABRIC file, or give --hardware");
    }
    return path;
  }
}
