package dev.weft.session.scenario.invariant;

import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Every end port has unicast LIDs, aligned to its LMC, that no other has. */
final class UniqueLids implements Invariant {

  @Override
  public Optional<String> breach(ConnectedPart part) {
    for (PortRef port : part.endPorts()) {
      int lid = part.lid(port);
      if (!Lids.isUnicast(lid)) {
        return Optional.of(part.name(port) + " has no LID");
      }
      if (Integer.numberOfTrailingZeros(lid) < part.info(port).get(PortInfo.LMC)) {
        return Optional.of("LID " + lid + " of " + part.name(port) + " is not aligned to its LMC");
      }
    }
    Map<Integer, PortRef> owners = new HashMap<>();
    for (ConnectedPart.Address address : part.addresses()) {
      PortRef other = owners.put(address.lid(), address.owner());
      if (other != null) {
        return Optional.of(
            part.name(other)
                + " and "
                + part.name(address.owner())
                + " both have LID "
                + address.lid());
      }
    }
    return Optional.empty();
  }
}
