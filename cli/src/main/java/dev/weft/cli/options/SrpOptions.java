package dev.weft.cli.options;

import dev.weft.cli.check.Lookout;
import dev.weft.cli.hardware.HardwareSession;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.srp.RealHost;
import dev.weft.cli.srp.SimulatedHost;
import dev.weft.cli.srp.SrpReport;
import dev.weft.cli.srp.SrpSysfs;
import dev.weft.cli.srp.StorageHost;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.umad.LocalPort;
import dev.weft.passthrough.umad.RealFabric;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.sim.srp.SrpSection;
import dev.weft.sim.srp.client.Connector;
import dev.weft.sm.Program;
import dev.weft.sm.RunObserver;
import dev.weft.sm.SmSection;
import dev.weft.srp.Mapping;
import dev.weft.srp.PortName;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that the srp commands share, and the host and ports that they choose. */
public final class SrpOptions {
  /** What a command does with a host. */
  public interface Task {
    int run(Choice choice) throws IOException;
  }

  /**
   * The host that a command works on.
   *
   * @param ports those that the flags leave, of which there is at least one
   */
  public record Choice(StorageHost host, List<PortName> ports, Optional<Mapping> mapping) {
    /** For what takes one port: the first that is Active, as the stock tools choose. */
    public PortName first() {
      return ports.stream().filter(host::isActive).findFirst().orElse(ports.get(0));
    }
  }

  @Option(names = "--json", description = "Report as JSON.")
  private boolean json;

  @Mixin private LookoutOptions lookout;

  public boolean isJson() {
    return json;
  }

  public FabricSource source() {
    return lookout.source();
  }

  public boolean isHardware() {
    return source().isHardwareWithPortsInFiles();
  }

  public int run(Terminal terminal, Task task) throws IOException {
    return isHardware() ? onHardware(terminal, task) : inSimulation(terminal, task);
  }

  /** Whether {@code -C} and {@code -P} leave a port. */
  public boolean allows(PortName port) {
    return source().chooses(port.hca(), port.number());
  }

  private int inSimulation(Terminal terminal, Task task) throws IOException {
    FabricFile file = source().read(terminal);
    Optional<Mapping> mapping = SrpSection.mappingIn(file.sections());
    try (Lookout.Simulated booted = boot(file, terminal)) {
      SimulatedHost host = new SimulatedHost(booted.simulation(), file.topology(), booted.port());
      PortName named = Connector.nameOf(file.topology(), booted.port());
      String on = lookout.on().orElse("");
      List<PortName> ports =
          host.ports().stream()
              .filter(
                  port ->
                      on.contains(":")
                          ? port.equals(named)
                          : !on.contains("/") || port.hca().equals(named.hca()))
              .filter(this::allows)
              .toList();
      if (ports.isEmpty()) {
        throw source()
            .misuse(
                "-C and -P choose no port of "
                    + (on.isEmpty() ? named.host() : on)
                    + "; "
                    + named.host()
                    + " has "
                    + labels(host));
      }
      return task.run(new Choice(host, ports, mapping));
    }
  }

  private Lookout.Simulated boot(FabricFile file, Terminal terminal) {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      return lookout.boot(file, terminal, progress);
    }
  }

  private int onHardware(Terminal terminal, Task task) throws IOException {
    Map<String, Tree> sections = source().hardwareSections(terminal);
    Optional<Mapping> mapping = SrpSection.mappingIn(sections);
    SrpSysfs sysfs = SrpSysfs.ofThisMachine();
    RealHost host = new RealHost(RealHost.UNNAMED, sysfs);
    List<PortName> ports = host.ports().stream().filter(this::allows).toList();
    if (ports.isEmpty()) {
      throw new EnvironmentException(
          "-C and -P choose no InfiniBand port", "This machine has " + labels(host));
    }
    Choice choice = new Choice(host, ports, mapping);
    if (mapping.filter(Mapping::namesHosts).isPresent()) {
      RealHost named = new RealHost(hostName(choice.first(), sections, sysfs), sysfs);
      choice = new Choice(named, named.ports().stream().filter(this::allows).toList(), mapping);
    }
    return task.run(choice);
  }

  /** What the fabric calls this host, which is how the file's other sections know it too. */
  private String hostName(PortName port, Map<String, Tree> sections, SrpSysfs sysfs) {
    // The chosen port comes first, as the file's M_Key is for its subnet.
    Optional<LocalPort> asked =
        LocalPort.all().stream()
            .sorted(
                Comparator.comparing(
                    each -> !each.ca().equals(port.hca()) || each.number() != port.number()))
            .filter(LocalPort::canSendSmps)
            .findFirst();
    if (asked.isEmpty()) {
      return PortName.described(sysfs.description(port.hca()), 0).host();
    }
    try (HardwareSession session =
        new HardwareSession(
            new RealFabric(
                asked.get().ca(),
                asked.get().number(),
                UmadPort.Access.READ_ONLY,
                1,
                RunObserver.NONE))) {
      return session
          .run(Program.localDescription(SmSection.read(sections).get(0).settings()))
          .map(description -> PortName.described(description, 0).host())
          .orElseThrow(
              () ->
                  new EnvironmentException(
                      session.localPort()
                          + " does not tell its host's name, which the mapping needs",
                      "Give the M_Key in the file's sm section, or name no host in 'from'"));
    }
  }

  private static String labels(StorageHost host) {
    return host.ports().stream().map(SrpReport::label).collect(Collectors.joining(", "));
  }
}
