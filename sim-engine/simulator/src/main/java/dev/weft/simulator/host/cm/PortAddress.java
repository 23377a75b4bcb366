package dev.weft.simulator.host.cm;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.device.PartitionTable;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Lids;
import java.util.Optional;
import java.util.OptionalInt;

/** What a driver reads from its own port. The subnet manager may change any of it at any time. */
public record PortAddress(Port port) {
  public Gid gid() {
    return new Gid(
        port.info().getLong(PortInfo.GID_PREFIX),
        port.device().node().endPort(port.number()).guid());
  }

  long adapterGuid() {
    return port.device().node().guid();
  }

  int lid() {
    return port.info().get(PortInfo.LID);
  }

  boolean hasLid(int lid) {
    return Lids.covers(lid(), port.info().get(PortInfo.LMC), lid);
  }

  /** Where the table has a partition, as a full member if it is one. */
  OptionalInt indexOf(int partitionKey) {
    int index = port.partitions().match(partitionKey | PartitionKeys.FULL);
    return index == PartitionTable.NO_MATCH ? OptionalInt.empty() : OptionalInt.of(index);
  }

  /** The port's own key for a partition, whose membership may differ from the given one's. */
  public OptionalInt keyIn(int partitionKey) {
    OptionalInt index = indexOf(partitionKey);
    return index.isEmpty() ? index : OptionalInt.of(port.partitions().get(index.getAsInt()));
  }

  /** Empty if the port is not in the partition. */
  Optional<ServiceAddress> service(int serviceLevel, int partitionKey) {
    OptionalInt index = indexOf(partitionKey);
    return index.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new ServiceAddress(ServiceAddress.DEFAULT.queuePair(), serviceLevel, index.getAsInt()));
  }
}
