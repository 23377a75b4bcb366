package dev.weft.passthrough.hardware;

import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpInitiator;
import dev.weft.management.srp.SrpMapping;
import dev.weft.management.srp.TargetSearch;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.umad.LocalPort;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.session.SessionObserver;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.session.storage.SrpHost;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** This machine. MADs find the targets; they cannot carry a login, so the kernel makes that. */
public final class RealSrpHost implements SrpHost, SrpInitiator {
  /** What the ports' host is called when nothing depends on its name. */
  static final String UNNAMED = "localhost";

  private final HardwareSpec spec;
  private final boolean isDryRun;
  private final SrpSysfs sysfs = SrpSysfs.ofThisMachine();
  private final List<LocalPort> ports = LocalPort.all();

  /**
   * Also those that were added or planned here, with the initiator_ext that sysfs does not show.
   */
  private final Map<PortName, List<AddTarget>> connections = new HashMap<>();

  private String name = UNNAMED;

  /** Refuses a machine on which no port is chosen. */
  public RealSrpHost(HardwareSpec spec, Predicate<PortName> isChosen, boolean isDryRun) {
    this.spec = spec;
    this.isDryRun = isDryRun;
    List<PortName> chosen = ports().stream().filter(isChosen).toList();
    if (chosen.isEmpty()) {
      throw new EnvironmentException(
          "-C and -P choose no InfiniBand port",
          "This machine has " + PortName.withoutHost(ports()));
    }
    if (spec.mapping().filter(SrpMapping::namesHosts).isPresent()) {
      name = askHostName(firstActive(chosen));
    }
  }

  @Override
  public Optional<SrpMapping> mapping() {
    return spec.mapping();
  }

  @Override
  public boolean isDryRun() {
    return isDryRun;
  }

  /** Every callback of this initiator runs within its call. */
  @Override
  public <T> T run(BiConsumer<SrpInitiator, Consumer<T>> work) {
    List<T> result = new ArrayList<>();
    work.accept(this, result::add);
    return result.get(0);
  }

  @Override
  public List<PortName> ports() {
    return ports.stream().map(this::nameOf).sorted().toList();
  }

  @Override
  public boolean isActive(PortName port) {
    return local(port).setting().isActive();
  }

  @Override
  public void search(PortName port, Consumer<TargetSearchResult> then) {
    then.accept(isActive(port) ? searchFrom(port) : TargetSearchResult.NOTHING);
  }

  @Override
  public List<AddTarget> connections(PortName port) {
    return sysfs.connections(port);
  }

  @Override
  public void addTarget(PortName port, AddTarget request, Consumer<Optional<String>> then) {
    List<AddTarget> beside =
        connections.computeIfAbsent(port, unseen -> new ArrayList<>(connections(port)));
    Optional<String> refusal =
        request
            .refusalBeside(beside)
            .or(() -> isDryRun ? Optional.empty() : sysfs.add(port, request));
    if (refusal.isEmpty()) {
      beside.add(request);
    }
    then.accept(refusal);
  }

  private TargetSearchResult searchFrom(PortName port) {
    int immediateBytes = sysfs.immediateBytes();
    try (HardwareSession session = open(local(port), UmadPort.Access.READ_ONLY_QP1)) {
      PortSetting setting = session.probeSetting();
      return session.run(
          (madPort, clock, observer, done) ->
              TargetSearch.run(madPort, clock, setting, immediateBytes, done));
    }
  }

  /** What the fabric calls this host, which is how the file's other sections know it too. */
  private String askHostName(PortName chosen) {
    // The chosen port comes first, as the file's M_Key is for its subnet.
    Optional<LocalPort> asked =
        Stream.concat(Stream.of(local(chosen)), ports.stream())
            .filter(LocalPort::canSendSmps)
            .findFirst();
    if (asked.isEmpty()) {
      return PortName.described(sysfs.description(chosen.hca()), 0).host();
    }
    try (HardwareSession session = open(asked.get(), UmadPort.Access.READ_ONLY)) {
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

  private HardwareSession open(LocalPort port, UmadPort.Access access) {
    HardwareSettings settings =
        new HardwareSettings(port.ca(), port.number(), access, 1, Optional.empty());
    return new HardwareSession(spec, settings, SessionObserver.NONE);
  }

  private LocalPort local(PortName port) {
    return ports.stream().filter(each -> nameOf(each).equals(port)).findFirst().orElseThrow();
  }

  private PortName nameOf(LocalPort port) {
    return new PortName(name, port.ca(), port.number());
  }
}
