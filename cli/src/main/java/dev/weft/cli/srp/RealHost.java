package dev.weft.cli.srp;

import dev.weft.cli.hardware.HardwareSession;
import dev.weft.mad.sa.PortSetting;
import dev.weft.passthrough.umad.LocalPort;
import dev.weft.passthrough.umad.RealFabric;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.sm.RunObserver;
import dev.weft.srp.AddTarget;
import dev.weft.srp.PortName;
import dev.weft.srp.Sighting;
import dev.weft.srp.TargetSearch;
import java.util.List;
import java.util.Optional;

/** This machine. MADs find the targets; they cannot carry a login, so the kernel makes that. */
public final class RealHost implements StorageHost {
  /** What the ports' host is called when nothing depends on its name. */
  public static final String UNNAMED = "localhost";

  private final String name;
  private final SrpSysfs sysfs;
  private final List<LocalPort> ports = LocalPort.all();

  public RealHost(String name, SrpSysfs sysfs) {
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
  public Sighting search(PortName port) {
    if (!isActive(port)) {
      return Sighting.NOTHING;
    }
    RealFabric fabric =
        new RealFabric(
            port.hca(), port.number(), UmadPort.Access.READ_ONLY_QP1, 1, RunObserver.NONE);
    try (HardwareSession session = new HardwareSession(fabric)) {
      PortSetting setting = fabric.probeSetting();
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
