package dev.weft.management.takeover;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.Lids;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the last manager gave most end ports. A port that reboots loses all of it, and is then given
 * the same again.
 *
 * @param lmc that of adapters and routers
 * @param subnetTimeout 0 if the ports do not keep one
 */
public record PortDefaults(
    long gidPrefix,
    int lmc,
    int smLid,
    int smServiceLevel,
    int subnetTimeout,
    int keyProtection,
    int keyLeaseSeconds) {

  /** Whether a manager has addressed the port since it was powered on. */
  public static boolean hadManager(SubnetPort endPort) {
    return endPort.smLid() != Lids.NONE;
  }

  /** Empty if no port has had a manager. */
  public static Optional<PortDefaults> of(Subnet subnet) {
    List<SubnetPort> ports = subnet.endPorts().stream().filter(PortDefaults::hadManager).toList();
    if (ports.isEmpty()) {
      return Optional.empty();
    }
    List<SubnetPort> hosts = ports.stream().filter(port -> !port.node().isSwitch()).toList();
    return Optional.of(
        new PortDefaults(
            commonest(PortInfo.GID_PREFIX, ports),
            (int) commonest(PortInfo.LMC, hosts),
            (int) commonest(PortInfo.SM_LID, ports),
            (int) commonest(PortInfo.SM_SL, ports),
            (int) commonest(PortInfo.SUBNET_TIMEOUT, ports),
            (int) commonest(PortInfo.M_KEY_PROTECTION, ports),
            (int) commonest(PortInfo.M_KEY_LEASE, ports)));
  }

  /** Among equals, that of the nearest port. It is 0 without ports. */
  static long commonest(Field field, List<SubnetPort> ports) {
    Map<Long, Integer> counts = new LinkedHashMap<>();
    ports.forEach(port -> counts.merge(port.info().getLong(field), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0L);
  }
}
