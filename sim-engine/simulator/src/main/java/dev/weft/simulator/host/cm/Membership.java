package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.DatagramQueuePair;

/**
 * A port's place in a multicast group.
 *
 * @param record the SA's MCMemberRecord
 */
public record Membership(Struct record, AddressVector route) {
  public Gid group() {
    return Gid.read(McMemberRecord.MGID.in(record));
  }

  public int queueKey() {
    return McMemberRecord.Q_KEY.get(record);
  }

  /** Where to send a datagram for the whole group. */
  public DatagramQueuePair.Destination destination() {
    return DatagramQueuePair.Destination.multicast(
        route,
        queueKey(),
        new ExtendedHeader.GlobalRoute(Gid.read(McMemberRecord.PORT_GID.in(record)), group()));
  }
}
