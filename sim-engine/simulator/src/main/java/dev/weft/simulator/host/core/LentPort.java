package dev.weft.simulator.host.core;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.device.CapabilityMask;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.host.mad.MadAgent;
import dev.weft.simulator.verbs.Adapter;
import org.jspecify.annotations.Nullable;

/** An end port as a driver outside the simulator has it. */
public final class LentPort implements AutoCloseable {
  /** The driver. {@link #followPort} comes after any change to the port. */
  public interface Owner extends Device.Software {
    void onPowerLoss();
  }

  /** CM, SNMP tunnelling, device management and vendor classes. IsSM has a holder of its own. */
  private static final long SERVICES = 0x001B_0000;

  private final HostPort hostPort;
  private final Port port;
  private final HostProcess process;
  private @Nullable MadAgent issm;
  private boolean isClosed;

  public LentPort(HostPort hostPort, Owner owner) {
    this.hostPort = hostPort;
    port = hostPort.port();
    showServices(0, SERVICES);
    hostPort.madStack().lendTo(owner);
    port.watch(() -> ifOpen(owner::followPort));
    process = hostPort.launch();
    process.onKill(() -> ifOpen(owner::onPowerLoss));
  }

  public Port port() {
    return port;
  }

  public Adapter adapter() {
    return hostPort.adapter();
  }

  /** Its timers end with the loan. */
  public Clock clock() {
    return process;
  }

  public void send(Mad mad) {
    process.port().sendVerbatim(mad);
  }

  /** Changes the bits of the capability mask that say which services run here, and no others. */
  public void showServices(long set, long clear) {
    long before = port.info().getLong(PortInfo.CAPABILITIES);
    long after = (before | (set & SERVICES)) & ~(clear & SERVICES);
    if (after != before) {
      CapabilityMask.show(port, after);
    }
  }

  /** Returns false if a simulated manager, or an attached one, has the port. */
  public boolean tryAdvertiseSm() {
    issm = issm == null ? hostPort.probe().port() : issm;
    return issm.tryAdvertiseSm();
  }

  public void withdrawSm() {
    if (issm != null) {
      issm.close();
      issm = null;
    }
  }

  @Override
  public void close() {
    isClosed = true;
    process.kill();
    port.watch(null);
    hostPort.madStack().lendTo(null);
    hostPort.adapter().forgetAll();
    withdrawSm();
    showServices(0, SERVICES);
  }

  private void ifOpen(Runnable news) {
    if (!isClosed) {
      news.run();
    }
  }
}
