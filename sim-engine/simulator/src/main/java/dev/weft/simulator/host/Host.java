package dev.weft.simulator.host;

import dev.weft.simulator.host.core.HostPort;
import dev.weft.simulator.host.core.ProcessTable;
import dev.weft.simulator.host.mad.SimulatedClock;
import dev.weft.simulator.host.srp.initiator.InitiatorDriver;
import dev.weft.topology.PortRef;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The software of one host: the drivers, queue pairs and memory of each of its ports, and its SRP
 * initiator. A switch's port 0 runs software too, so a switch is also a host here.
 */
public final class Host {
  private final Hosts all;
  private final String name;
  private final Map<PortRef, HostPort> ports = new HashMap<>(2);
  private final Map<Integer, ProcessTable> processesByNode = new HashMap<>(2);
  private @Nullable InitiatorDriver srpInitiator;

  Host(Hosts all, String name) {
    this.all = all;
    this.name = name;
  }

  public HostPort port(PortRef endPort) {
    assert all.context.topology().node(endPort).host().equals(name) : "a port of another host";
    return ports.computeIfAbsent(
        endPort,
        at ->
            new HostPort(
                all.context,
                all.devices.port(at),
                new SimulatedClock(all.devices.engine(), all.devices.device(at.node())),
                processes(at.node()),
                set -> all.onSet.accept(at, set)));
  }

  public InitiatorDriver srpInitiator() {
    if (srpInitiator == null) {
      srpInitiator = new InitiatorDriver(all.context, all.portsOf(name), all.srpRecovery);
    }
    return srpInitiator;
  }

  /** The programs on one of its adapters, each of which has its own power. */
  public ProcessTable processes(int node) {
    return processesByNode.computeIfAbsent(node, unseen -> new ProcessTable());
  }
}
