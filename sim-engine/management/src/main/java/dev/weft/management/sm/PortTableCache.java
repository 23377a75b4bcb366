package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One table for each port, as a master last read or wrote it. */
final class PortTableCache<T> {
  private record Place(long nodeGuid, int port) {
    Place(SubnetPort port) {
      this(port.node().guid(), port.number());
    }
  }

  private Map<Place, T> tables = new HashMap<>();

  Optional<T> of(SubnetPort port) {
    return Optional.ofNullable(tables.get(new Place(port)));
  }

  void remember(SubnetPort port, T table) {
    tables.put(new Place(port), table);
  }

  void forget(SubnetPort port) {
    tables.remove(new Place(port));
  }

  /** A port that is not Active under our LID may have rebooted, or have had another manager. */
  void reconcile(Subnet found) {
    if (tables.isEmpty()) {
      return;
    }
    Map<Place, T> kept = new HashMap<>();
    Stream.concat(found.endPorts().stream(), found.linkedPorts().stream())
        .filter(port -> port.isActive() && port.smLid() == found.localPort().lid())
        .forEach(port -> of(port).ifPresent(table -> kept.put(new Place(port), table)));
    tables = kept;
  }
}
