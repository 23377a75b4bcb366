package dev.weft.simulator.host;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.simulator.fabric.Devices;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.srp.initiator.RecoverySettings;
import dev.weft.topology.EndPort;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Every host of a simulation. Each is made on first use, as most of a large fabric's run nothing.
 */
public final class Hosts {
  final HostContext context;
  final Devices devices;
  final BiConsumer<PortRef, Mad> onSet;
  RecoverySettings srpRecovery = RecoverySettings.DEFAULT;
  private final @Nullable Host[] byNode;
  private final Map<String, Host> byName = new HashMap<>();
  private final Map<String, List<PortRef>> portsByName = new HashMap<>();

  /** {@code onSet} runs for each Set that a host sends. */
  public Hosts(HostContext context, Devices devices, BiConsumer<PortRef, Mad> onSet) {
    this.context = context;
    this.devices = devices;
    this.onSet = onSet;
    byNode = new Host[context.topology().nodes().size()];
  }

  /** The host that holds this node. */
  public Host of(int node) {
    Host host = byNode[node];
    if (host == null) {
      host =
          byName.computeIfAbsent(
              context.topology().nodes().get(node).host(), name -> new Host(this, name));
      byNode[node] = host;
    }
    return host;
  }

  /** For the SRP initiators that start from now on. */
  public void configureSrp(RecoverySettings settings) {
    srpRecovery = settings;
  }

  List<PortRef> portsOf(String host) {
    if (portsByName.isEmpty()) {
      for (int index = 0; index < byNode.length; index++) {
        Node node = context.topology().nodes().get(index);
        for (EndPort end : node.endPorts()) {
          portsByName
              .computeIfAbsent(node.host(), unseen -> new ArrayList<>())
              .add(new PortRef(index, end.number()));
        }
      }
    }
    return List.copyOf(requireNonNull(portsByName.get(host)));
  }
}
