package dev.weft.passthrough.hardware;

import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.TargetSearch;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.passthrough.umad.LocalPort;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.session.SessionObserver;
import dev.weft.session.spec.HardwareSpec;
import dev.weft.session.storage.SrpHost;
import java.util.List;
import java.util.Optional;

/** This machine. MADs find the targets; they cannot carry a login, so the kernel makes that. */
public final class RealSrpHost implements SrpHost {
  /** What the ports' host is called when nothing depends on its name. */
  public static final String UNNAMED = "localhost";

  private final String name;
  private final HardwareSpec spec;
  private final SrpSysfs sysfs;
  private final List<LocalPort> ports = LocalPort.all();

  public RealSrpHost(String name, SrpSysfs sysfs, HardwareSpec spec) {
    this.spec = spec;
    this.name = name;
    this.sysfs = sysfs;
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
  public TargetSearchResult search(PortName port) {
    if (!isActive(port)) {
      return TargetSearchResult.NOTHING;
    }
    HardwareSettings settings =
        new HardwareSettings(
            port.hca(), port.number(), UmadPort.Access.READ_ONLY_QP1, 1, Optional.empty());
    try (HardwareSession session = new HardwareSession(spec, settings, SessionObserver.NONE)) {
      PortSetting setting = session.probeSetting();
      return session.run(
          (madPort, clock, observer, done) -> TargetSearch.run(madPort, clock, setting, done));
    }
  }

  @Override
  public List<AddTarget> connections(PortName port) {
    return sysfs.connections(port);
  }

  @Override
  public Optional<String> add(PortName port, AddTarget request) {
    return sysfs.add(port, request);
  }

  private LocalPort local(PortName port) {
    return ports.stream().filter(each -> nameOf(each).equals(port)).findFirst().orElseThrow();
  }

  private PortName nameOf(LocalPort port) {
    return new PortName(name, port.ca(), port.number());
  }
}
