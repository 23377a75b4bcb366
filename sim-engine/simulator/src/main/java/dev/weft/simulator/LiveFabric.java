package dev.weft.simulator;

import dev.weft.management.mad.Struct;
import dev.weft.simulator.fabric.device.FactorySettings;
import dev.weft.simulator.host.mad.MadAgent;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import java.util.Optional;
import java.util.stream.IntStream;

/** What the drivers of a simulated host offer its programs. For the engine's thread alone. */
public final class LiveFabric {
  private final Testbed testbed;

  LiveFabric(Testbed testbed) {
    this.testbed = testbed;
  }

  public MadAgent open(PortRef endPort) {
    return testbed.hostPort(endPort).probe().port();
  }

  /** A copy of the port's PortInfo. */
  public Struct portInfo(PortRef endPort) {
    return testbed.port(endPort).info().copy();
  }

  /** What the port's link has trained to, while it is up. */
  public Optional<Rate> rate(PortRef endPort) {
    return testbed.port(endPort).rate();
  }

  public int[] partitionKeys(PortRef endPort) {
    return IntStream.range(0, FactorySettings.END_PORT_P_KEYS)
        .map(testbed.port(endPort).partitions()::get)
        .toArray();
  }
}
