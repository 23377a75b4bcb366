package dev.weft.simulator;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.FactorySettings;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.device.PortCounters;
import dev.weft.simulator.host.core.LentPort;
import dev.weft.simulator.host.core.ProcessTable;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.IpInterface;
import dev.weft.simulator.host.mad.MadAgent;
import dev.weft.topology.EndPort;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the drivers of a simulated host offer its programs. For the engine's thread alone. */
public final class LiveFabric {
  private final Testbed testbed;

  public LiveFabric(Testbed testbed) {
    this.testbed = testbed;
  }

  public MadAgent open(PortRef endPort) {
    return testbed.hostPort(endPort).probe().port();
  }

  public boolean isOn(int node) {
    return testbed.device(node).isOn();
  }

  public boolean isLent(int node) {
    return processes(node).isLent();
  }

  /**
   * Ends an adapter's programs without a word to their peers, and keeps them away. Its links stay
   * up, and so does a manager.
   */
  public void vacate(int node) {
    processes(node).killAll();
    processes(node).setLent(true);
    for (EndPort port : testbed.topology().nodes().get(node).endPorts()) {
      testbed.hostPort(new PortRef(node, port.number())).adapter().forgetAll();
    }
  }

  /** For a port of a {@linkplain #vacate vacated} adapter. */
  public LentPort lend(PortRef endPort, LentPort.Owner owner) {
    return new LentPort(testbed.hostPort(endPort), owner);
  }

  /** Starts the programs of a vacated adapter afresh. */
  public void takeBack(int node) {
    processes(node).killAll();
    processes(node).setLent(false);
    if (isOn(node)) {
      processes(node).boot();
    }
  }

  /** The IPoIB interfaces that the fabric file puts on a port. */
  public List<InterfaceSettings> interfaces(PortRef endPort) {
    return testbed.ipoib().interfaces().stream()
        .map(IpInterface::settings)
        .filter(each -> each.port().equals(endPort))
        .toList();
  }

  /** A copy of the port's PortInfo. */
  public Struct portInfo(PortRef endPort) {
    return testbed.port(endPort).info().copy();
  }

  /** The rate that a driver reports: the link's while it is up, and a switch's own for port 0. */
  public Rate shownRate(PortRef endPort) {
    Port port = testbed.port(endPort);
    return port.device().isSwitch()
        ? port.device().node().rate()
        : port.rate().orElse(Rate.SLOWEST);
  }

  public int[] partitionKeys(PortRef endPort) {
    return IntStream.range(0, FactorySettings.END_PORT_P_KEYS)
        .map(testbed.port(endPort).partitions()::get)
        .toArray();
  }

  /** The port's GUID table: its own GUID, and then those that a manager has assigned, or 0. */
  public long[] guids(PortRef endPort) {
    Port port = testbed.port(endPort);
    Struct assigned = port.device().guidTables().get(port.number());
    long[] guids = new long[port.info().get(PortInfo.GUID_CAP)];
    if (assigned != null) {
      Arrays.setAll(guids, i -> assigned.get(TableBlocks.GUIDS, i));
    }
    guids[0] = port.device().node().endPort(port.number()).guid();
    return guids;
  }

  public Map<Counter, Long> counters(PortRef endPort) {
    PortCounters counters = testbed.port(endPort).counters();
    Map<Counter, Long> counts = new EnumMap<>(Counter.class);
    for (Counter counter : Counter.values()) {
      counts.put(counter, counters.get(counter));
    }
    return counts;
  }

  private ProcessTable processes(int node) {
    return testbed.hosts().of(node).processes(node);
  }
}
