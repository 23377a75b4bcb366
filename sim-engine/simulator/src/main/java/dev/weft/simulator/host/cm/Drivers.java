package dev.weft.simulator.host.cm;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.PortRef;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The SA client and the connection manager of every end port. Each starts on first use and dies
 * with its host's power: it fails what was under way, and does nothing more. After that, ask again.
 */
public final class Drivers {
  private record Running<T>(HostProcess process, T driver) {}

  private final Testbed testbed;
  private final Map<PortRef, Running<SaClient>> clients = new HashMap<>();
  private final Map<PortRef, Running<ConnectionManager>> managers = new HashMap<>();
  private final Map<PortRef, Running<GroupMember>> members = new HashMap<>();

  private Drivers(Testbed testbed) {
    this.testbed = testbed;
  }

  public static Drivers on(Testbed testbed) {
    return testbed.part(Drivers.class, Drivers::new);
  }

  public SaClient sa(PortRef endPort) {
    return running(clients, endPort, process -> new SaClient(process, address(endPort)));
  }

  public ConnectionManager cm(PortRef endPort) {
    return running(
        managers,
        endPort,
        process -> new ConnectionManager(process, testbed.adapter(endPort), this::wake));
  }

  /** Joins the default partition's broadcast group, and stays in it until the power goes. */
  public void joinBroadcast(PortRef endPort) {
    running(members, endPort, process -> new GroupMember(process, sa(endPort))).join();
  }

  /** The port's GID as it stands, with the prefix that its manager gave it. */
  public Gid gid(PortRef endPort) {
    return address(endPort).gid();
  }

  /** A real host's manager is always there to answer. Starting it just in time looks the same. */
  private void wake(Gid gid) {
    PortDirectory.on(testbed)
        .find(gid)
        .filter(port -> port.port() != 0)
        .ifPresent(port -> cm(port).claimMessages());
  }

  private PortAddress address(PortRef endPort) {
    return new PortAddress(testbed.port(endPort));
  }

  private <T> T running(
      Map<PortRef, Running<T>> all, PortRef endPort, Function<HostProcess, T> maker) {
    Running<T> running = all.get(endPort);
    if (running == null || !running.process.isAlive()) {
      HostProcess process = testbed.launch(endPort);
      running = new Running<>(process, maker.apply(process));
      all.put(endPort, running);
    }
    return running.driver;
  }
}
