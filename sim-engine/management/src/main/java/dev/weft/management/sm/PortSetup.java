package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.qos.Qos;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The stage that gives end ports their addresses, and makes both ends of each new link agree. */
final class PortSetup {
  private final SweepContext sweep;
  private final LidAssignment addresses;
  private final int smLid;
  private final long gidPrefix;
  private final int smServiceLevel;
  private final boolean hasSa;

  PortSetup(SweepContext sweep, LidAssignment addresses, boolean hasSa) {
    this.hasSa = hasSa;
    this.sweep = sweep;
    this.addresses = addresses;
    smLid = addresses.of(sweep.subnet().localPort()).orElseThrow().lid();
    gidPrefix = sweep.inheritance().gidPrefix(sweep.subnet().localPort());
    smServiceLevel = sweep.inheritance().smServiceLevel();
  }

  /** End ports go first. Port 0 may change the M_Key that a switch's other ports need. */
  void run(Runnable then) {
    List<SubnetPort> others =
        sweep.subnet().linkedPorts().stream()
            .filter(port -> port.state() == PortState.INIT && !port.isEndPort())
            .toList();
    sweep.forEach(
        "Addressing",
        sweep.subnet().endPorts(),
        this::setUp,
        () -> sweep.forEach("Matching links", others, this::setUp, then));
  }

  private void setUp(SubnetPort port) {
    PortWriter writer = new PortWriter(sweep, port);
    if (port.isEndPort()) {
      LidBlock address = addresses.of(port).orElse(null);
      if (address == null) {
        return;
      }
      writer
          .want(PortInfo.LID, address.lid())
          .want(PortInfo.LMC, address.lmc())
          .want(PortInfo.SM_LID, smLid)
          .want(PortInfo.SM_SL, smServiceLevel)
          .want(PortInfo.GID_PREFIX, gidPrefix)
          .prefer(PortInfo.SUBNET_TIMEOUT, sweep.inheritance().subnetTimeout());
      protect(writer);
      if (port.number() == 0 && port.node().hasEnhancedPort0()) {
        writer.prefer(PortInfo.NEIGHBOR_MTU, port.info().get(PortInfo.MTU_CAP));
      }
      if (hasSa) {
        noteClients(port, address, writer);
      }
    }
    SubnetPort peer = port.peer();
    // A link that carries traffic would have to be taken down for these.
    if (peer != null && port.state() == PortState.INIT) {
      Optional<Qos> qos = sweep.inheritance().qosOfNewLinks();
      int mostLanes = qos.map(known -> known.maxLanesCode(port, peer)).orElse(Integer.MAX_VALUE);
      writer
          .want(PortInfo.NEIGHBOR_MTU, lesser(PortInfo.MTU_CAP, port, peer))
          .want(PortInfo.OPERATIONAL_VLS, Math.min(mostLanes, lesser(PortInfo.VL_CAP, port, peer)));
    }
    writer.send();
  }

  /**
   * A port with a new address or master must register again. One that is not Active yet can be
   * asked now, since its clients wait until it is.
   */
  private void noteClients(SubnetPort port, LidBlock address, PortWriter writer) {
    Set<Long> guids = sweep.master().registered();
    if (port.smLid() != smLid || port.lid() != address.lid()) {
      guids.remove(port.guid());
    }
    if (!port.isActive()) {
      ClientReregistration.signal(port, guids, writer);
    }
  }

  private void protect(PortWriter writer) {
    SmKeys keys = sweep.settings().keys();
    writer
        .want(PortInfo.M_KEY, keys.mKey())
        .want(PortInfo.M_KEY_PROTECTION, sweep.inheritance().keyProtection());
    if (keys.mKey() != 0) {
      writer.want(PortInfo.M_KEY_LEASE, sweep.inheritance().keyLeaseSeconds());
    }
  }

  private static int lesser(Field capability, SubnetPort port, SubnetPort peer) {
    return Math.min(port.info().get(capability), peer.info().get(capability));
  }
}
