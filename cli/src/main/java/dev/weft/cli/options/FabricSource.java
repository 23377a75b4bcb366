package dev.weft.cli.options;

import dev.weft.cli.hardware.HardwareSession;
import dev.weft.cli.hardware.SiteCapture;
import dev.weft.cli.hardware.SubnetCapture;
import dev.weft.cli.output.AdaptiveSwitches;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.discovery.AdaptiveRouting;
import dev.weft.discovery.Subnet;
import dev.weft.discovery.SubnetNode;
import dev.weft.passthrough.umad.RealFabric;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.sim.file.FileFormat;
import dev.weft.sim.script.Script;
import dev.weft.sm.Policy;
import dev.weft.sm.Program;
import dev.weft.sm.RunObserver;
import dev.weft.sm.SmSection;
import dev.weft.sm.SmSettings;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.FabricFiles;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
          "--seed", "--no-sm", "--tables", "--on", "--name", "--traffic", "--pcap", "--pcap-ports");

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

  public FabricFile read(Terminal terminal) {
    return read(path(), terminal);
  }

  /** Another file, with the same flags. */
  public FabricFile read(Path file, Terminal terminal) {
    return site.read(file, terminal);
  }

  /** The sections of the file that goes with {@code --hardware}, if one does. */
  public Map<String, Tree> hardwareSections(Terminal terminal) {
    return hardwareFile(terminal).trees();
  }

  /** Likewise, with the cabling that it expects. */
  FabricFiles.Sections hardwareFile(Terminal terminal) {
    NodeNameMap names = names(terminal);
    if (path == null) {
      return new FabricFiles.Sections(Map.of(), Optional.empty());
    }
    FabricFiles.Sections file =
        FabricFiles.readSections(path, FileFormat.SECTIONS, names, site.inputs(), terminal::warn);
    refuseScenario(file.trees());
    return new FabricFiles.Sections(Policy.inline(file.trees(), terminal::warn), file.cabling());
  }

  /** Gives up the word that was taken for FABRIC, when it was the command's next parameter. */
  public String disownPath() {
    String word = path().toString();
    path = null;
    return word;
  }

  /** The cabling of the real fabric, read with the keys and timeouts of a file's sections. */
  public FabricFile discover(Map<String, Tree> sections, Terminal terminal) {
    return readHardware(sections, false, terminal);
  }

  /** Likewise, with sections for all else that the fabric holds. */
  public FabricFile capture(Map<String, Tree> sections, Terminal terminal) {
    return readHardware(sections, true, terminal);
  }

  /** The files that have been read for the fabric, and those that they name. */
  public InputFiles inputs() {
    return site.inputs();
  }

  public OverwriteGuard guard() {
    return site.guard();
  }

  /** The names that {@code --node-name-map} gives. */
  public NodeNameMap names(Terminal terminal) {
    return site.names(terminal);
  }

  private FabricFile readHardware(
      Map<String, Tree> sections, boolean withState, Terminal terminal) {
    List<SmSection> listed = SmSection.read(sections);
    NodeNameMap names = names(terminal);
    // Warnings wait until the progress line has gone.
    List<String> warnings = new ArrayList<>();
    try (ProgressDisplay progress = new ProgressDisplay(terminal);
        HardwareSession session =
            new HardwareSession(openHardware(UmadPort.Access.READ_ONLY, 1, progress))) {
      SmSettings settings = session.settings(listed);
      Subnet subnet =
          session.require(
              session.run(
                  Program.discover(settings, problem -> warnings.add("left out: " + problem))));
      Topology topology = new SubnetCapture(subnet, names, warnings::add).topology();
      if (withState) {
        findAdaptiveSwitches(session, settings, subnet, topology)
            .caveat()
            .ifPresent(caveat -> warnings.add("the export " + caveat));
      }
      return withState
          ? SiteCapture.whole(session, settings, subnet, topology, warnings::add)
          : SiteCapture.ofCabling(topology);
    } finally {
      warnings.forEach(terminal::warn);
    }
  }

  private static AdaptiveSwitches findAdaptiveSwitches(
      HardwareSession session, SmSettings settings, Subnet subnet, Topology topology) {
    List<SubnetNode> found =
        session.run(
            (port, clock, observer, done) ->
                AdaptiveRouting.findSwitches(settings.smpClient(port, clock), subnet, done));
    Set<Long> guids = found.stream().map(SubnetNode::guid).collect(Collectors.toSet());
    return new AdaptiveSwitches(
        topology.nodes().stream()
            .filter(node -> guids.contains(node.guid()))
            .map(Node::name)
            .toList());
  }

  public RealFabric openHardware(UmadPort.Access access, int threads, RunObserver observer) {
    if (port < 0 || port > Node.MAX_PORTS) {
      throw misuse("-P takes a port number, such as 1");
    }
    return new RealFabric(ca, port, access, threads, observer);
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

  private static void refuseScenario(Map<String, Tree> sections) {
    Tree scenario = sections.get(Script.NAME);
    List<Named<Tree>> keys =
        scenario == null
            ? List.of()
            : ValueType.listOf(ValueType.named("a step", ValueType.tree())).read(scenario).stream()
                .flatMap(List::stream)
                .filter(key -> !Script.TIMING.contains(key.name()))
                .toList();
    if (!keys.isEmpty()) {
      throw new InputException(
          keys.get(0).location(),
          "the scenario's step "
              + Quotes.of(keys.get(0).name())
              + " is for simulation, and cannot be played with --hardware");
    }
  }
}
