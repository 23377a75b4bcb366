package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.PortRef;

/**
 * An interface as the fabric file gives it.
 *
 * @param partition without the bit for full membership
 * @param usesGrh whether its unicasts carry a global route header
 */
public record InterfaceSettings(
    PortRef port, int partition, IpAddress address, int prefixLength, boolean usesGrh) {
  /** Whether a host on its subnet could have that address. */
  public boolean reaches(IpAddress other) {
    int hostBits = -1 >>> prefixLength;
    int host = other.bits() & hostBits;
    return (other.bits() & ~hostBits) == (address.bits() & ~hostBits)
        && host != 0
        && host != hostBits;
  }

  Gid broadcast() {
    return Mgids.broadcast(Mgids.LINK_LOCAL, partition | PartitionKeys.FULL);
  }
}
