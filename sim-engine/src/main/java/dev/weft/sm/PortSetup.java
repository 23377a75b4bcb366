package dev.weft.sm;

import dev.weft.discovery.SubnetPort;
import dev.weft.mad.Field;
import dev.weft.mad.smp.Capability;
import dev.weft.mad.smp.PortInfo;
import dev.weft.mad.smp.PortState;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The stage that gives end ports their addresses, and makes both ends of each new link agree. */
final class PortSetup {
  /** 4.096 µs × 2^18, about a second. */
  private static final int SUBNET_TIMEOUT = 18;

  private final SweepContext sweep;
  private final Addresses addresses;
  private final int smLid;
  private final long gidPrefix;
  private final Optional<Set<Long>> registered;

  /**
   * @param registered if there is an SA, the GUIDs of the ports whose groups it can know of. The
   *     others are asked to join again, and added.
   */
  PortSetup(SweepContext sweep, Addresses addresses, int smLid, Optional<Set<Long>> registered) {
    this.registered = registered;
    this.sweep = sweep;
    this.addresses = addresses;
    this.smLid = smLid;
    long inUse = sweep.subnet().localPort().info().getLong(PortInfo.GID_PREFIX);
    gidPrefix = inUse != 0 ? inUse : PortInfo.DEFAULT_GID_PREFIX;
  }

  /**
   * A switch's key changes with its port 0, so no Set for its other ports may be on its way then.
   */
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
          .want(PortInfo.GID_PREFIX, gidPrefix)
          .prefer(PortInfo.SUBNET_TIMEOUT, SUBNET_TIMEOUT);
      protect(writer);
      boolean isNewToUs =
          registered.filter(guids -> !guids.contains(port.guid())).isPresent()
              || port.info().get(PortInfo.SM_LID) != smLid
              || port.lid() != address.lid();
      if (isNewToUs && Capability.CLIENT_REREGISTRATION.isIn(port.info())) {
        writer.signal(
            PortInfo.CLIENT_REREGISTER,
            () -> registered.ifPresent(guids -> guids.add(port.guid())));
      }
    }
    SubnetPort peer = port.peer();
    // A link that carries traffic would have to be taken down for these.
    if (peer != null && port.state() == PortState.INIT) {
      int mostLanes =
          sweep
              .settings()
              .policy()
              .qos()
              .map(qos -> qos.maxLanesCode(port, peer))
              .orElse(Integer.MAX_VALUE);
      writer
          .want(PortInfo.NEIGHBOR_MTU, lesser(PortInfo.MTU_CAP, port, peer))
          .want(PortInfo.OPERATIONAL_VLS, Math.min(mostLanes, lesser(PortInfo.VL_CAP, port, peer)));
    }
    writer.send();
  }

  private void protect(PortWriter writer) {
    SmKeys keys = sweep.settings().keys();
    writer.want(PortInfo.M_KEY, keys.mKey()).want(PortInfo.M_KEY_PROTECTION, keys.protection());
    if (keys.mKey() != 0) {
      writer.want(PortInfo.M_KEY_LEASE, keys.leaseSeconds());
    }
  }

  private static int lesser(Field capability, SubnetPort port, SubnetPort peer) {
    return Math.min(port.info().get(capability), peer.info().get(capability));
  }
}
