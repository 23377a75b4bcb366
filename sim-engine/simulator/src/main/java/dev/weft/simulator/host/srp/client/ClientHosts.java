package dev.weft.simulator.host.srp.client;

import static java.util.Objects.requireNonNull;

import dev.weft.management.srp.AddTarget;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.cm.PortDirectory;
import dev.weft.topology.EndPort;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The SRP initiator of every host. Each starts on first use. */
public final class ClientHosts {
  final Testbed testbed;

  RecoverySettings recovery = RecoverySettings.DEFAULT;

  private final Map<String, List<PortRef>> portsByHost = new HashMap<>();

  private final Map<String, ClientHost> hosts = new HashMap<>();

  private ClientHosts(Testbed testbed) {
    this.testbed = testbed;
    List<Node> nodes = testbed.topology().nodes();
    for (int index = 0; index < nodes.size(); index++) {
      Node node = nodes.get(index);
      for (EndPort end : node.endPorts()) {
        portsByHost
            .computeIfAbsent(node.host(), unseen -> new ArrayList<>())
            .add(new PortRef(index, end.number()));
      }
    }
  }

  public static ClientHosts on(Testbed testbed) {
    return testbed.part(ClientHosts.class, ClientHosts::new);
  }

  /** For the hosts that start from now on. */
  public void configure(RecoverySettings settings) {
    recovery = settings;
  }

  /** That of the host which has this port. */
  public ClientHost at(PortRef port) {
    return hosts.computeIfAbsent(
        testbed.topology().node(port).host(),
        name -> new ClientHost(this, List.copyOf(requireNonNull(portsByHost.get(name)))));
  }

  /**
   * The name of a request's target port, or its GID if the fabric has no such port. For reports
   * only.
   */
  public String nameOf(AddTarget target) {
    return PortDirectory.on(testbed).nameOf(target.dgid());
  }
}
