package dev.weft.cli.options;

import dev.weft.cli.output.ProgressDisplay;
import dev.weft.cli.output.Terminal;
import dev.weft.cli.srp.SrpReport;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpMapping;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.hardware.HardwareSession;
import dev.weft.passthrough.hardware.HardwareSettings;
import dev.weft.passthrough.hardware.RealSrpHost;
import dev.weft.passthrough.hardware.SrpSysfs;
import dev.weft.passthrough.umad.LocalPort;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.session.SessionObserver;
import dev.weft.session.SimulatedSession;
import dev.weft.session.section.SrpSection;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.session.storage.SimulatedSrpHost;
import dev.weft.session.storage.SrpHost;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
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
  public record Choice(SrpHost host, List<PortName> ports, Optional<SrpMapping> mapping) {
    /** For what takes one port: the first that is Active, as the stock tools choose. */
    public PortName first() {
      return ports.stream().filter(host::isActive).findFirst().orElse(ports.get(0));
    }
  }

  @Option(names = "--json", description = "Report as JSON.")
  private boolean json;

  @Mixin private SessionOptions lookout;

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
    try (SimulatedSession booted = boot(terminal)) {
      Optional<SrpMapping> mapping =
          booted.spec().section(SrpSection.class).flatMap(SrpSection::mapping);
      SimulatedSrpHost host = new SimulatedSrpHost(booted);
      PortName named = host.vantage();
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

  private SimulatedSession boot(Terminal terminal) {
    try (ProgressDisplay progress = new ProgressDisplay(terminal)) {
      return lookout.bootToLook(terminal, progress.observer());
    }
  }

  private int onHardware(Terminal terminal, Task task) throws IOException {
    HardwareSpec spec = source().readForHardware(terminal);
    Optional<SrpMapping> mapping = spec.mapping();
    SrpSysfs sysfs = SrpSysfs.ofThisMachine();
    RealSrpHost host = new RealSrpHost(RealSrpHost.UNNAMED, sysfs, spec);
    List<PortName> ports = host.ports().stream().filter(this::allows).toList();
    if (ports.isEmpty()) {
      throw new EnvironmentException(
          "-C and -P choose no InfiniBand port", "This machine has " + labels(host));
    }
    Choice choice = new Choice(host, ports, mapping);
    if (mapping.filter(SrpMapping::namesHosts).isPresent()) {
      RealSrpHost named = new RealSrpHost(hostName(choice.first(), spec, sysfs), sysfs, spec);
      choice = new Choice(named, named.ports().stream().filter(this::allows).toList(), mapping);
    }
    return task.run(choice);
  }

  /** What the fabric calls this host, which is how the file's other sections know it too. */
  private String hostName(PortName port, HardwareSpec spec, SrpSysfs sysfs) {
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
            spec,
            new HardwareSettings(
                asked.get().ca(),
                asked.get().number(),
                UmadPort.Access.READ_ONLY,
                1,
                Optional.empty()),
            SessionObserver.NONE)) {
      return session
          .run(ManagementProgram.localDescription(session.settings()))
          .map(description -> PortName.described(description, 0).host())
          .orElseThrow(
              () ->
                  new EnvironmentException(
                      session.name() + " does not tell its host's name, which the mapping needs",
                      "Give the M_Key in the file's sm section, or name no host in 'from'"));
    }
  }

  private static String labels(SrpHost host) {
    return host.ports().stream().map(SrpReport::label).collect(Collectors.joining(", "));
  }
}
