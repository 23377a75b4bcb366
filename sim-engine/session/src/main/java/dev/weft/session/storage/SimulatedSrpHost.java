package dev.weft.session.storage;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.smp.PortState;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.session.SimulatedSession;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.srp.initiator.Connector;
import dev.weft.simulator.host.srp.initiator.Disk;
import dev.weft.simulator.host.srp.initiator.InitiatorDriver;
import dev.weft.simulator.host.srp.initiator.SrpSession;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A host of a simulated fabric. Each call lets simulated time run until it has its answer. */
public final class SimulatedSrpHost implements SrpHost {
  private final SimulatedSession session;
  private final Topology topology;
  private final InitiatorDriver host;
  private final Map<PortName, PortRef> ports = new LinkedHashMap<>();

  /** The host from which the session looks at its fabric. */
  public SimulatedSrpHost(SimulatedSession session) {
    this.session = session;
    topology = session.spec().topology();
    host = session.read(testbed -> testbed.host(session.vantage()).srpInitiator());
    host.ports().forEach(port -> ports.put(Connector.nameOf(topology, port), port));
  }

  @Override
  public List<PortName> ports() {
    return List.copyOf(ports.keySet());
  }

  @Override
  public boolean isActive(PortName port) {
    return session.read(testbed -> testbed.port(ref(port)).state() == PortState.ACTIVE);
  }

  @Override
  public TargetSearchResult search(PortName port) {
    return session.operate((testbed, done) -> Connector.search(testbed, ref(port), done));
  }

  @Override
  public List<AddTarget> connections(PortName port) {
    return session.read(testbed -> host.connections(ref(port)));
  }

  @Override
  public Optional<String> add(PortName port, AddTarget request) {
    return session.operate((testbed, done) -> host.addTarget(ref(port), request, done));
  }

  /** The port from which the session looks. */
  public PortName vantage() {
    return Connector.nameOf(topology, session.vantage());
  }

  public List<DiskPath> disks() {
    return session.read(testbed -> host.disks().stream().map(disk -> path(testbed, disk)).toList());
  }

  private DiskPath path(Testbed testbed, Disk disk) {
    SrpSession session = disk.session();
    AddTarget target = session.target();
    return new DiskPath(
        disk.volume(),
        session.number(),
        disk.lun(),
        Connector.nameOf(topology, session.port()),
        testbed.nameOf(target.dgid()),
        Optional.of(target.dgid()),
        target.idExt(),
        disk.geometry().bytes(),
        session.state().toString());
  }

  private PortRef ref(PortName port) {
    return requireNonNull(ports.get(port));
  }
}
