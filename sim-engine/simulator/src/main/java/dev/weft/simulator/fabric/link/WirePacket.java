package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.topology.PortRef;
import java.util.Arrays;
import java.util.Optional;

/**
 * A packet as it went onto a link, for a pcap file.
 *
 * @param packet a copy that belongs to no pool and never changes
 */
public record WirePacket(long timePs, PortRef port, int virtualLane, DataPacket packet) {
  private static final int MANAGEMENT_LANE = 15;
  private static final ExtendedHeader FROM_QP_0 =
      new ExtendedHeader.Datagram(0, 0, Optional.empty());

  /** Watches the links. It is called on each sending port's own thread. */
  public interface Tap {
    /** {@code beginsHere} is false for a packet that a switch passes on. */
    boolean wants(PortRef from, PortRef to, boolean beginsHere);

    void see(Scheduler sender, WirePacket packet);
  }

  static WirePacket ofSmp(long timePs, PortRef port, int sourceLid, int destinationLid, Mad smp) {
    DataPacket packet = new DataPacket().carry(Opcode.DATAGRAM, FROM_QP_0, Mad.BYTES);
    packet.sourceLid = (char) sourceLid;
    packet.destinationLid = (char) destinationLid;
    packet.partitionKey = (char) PartitionKeys.DEFAULT;
    packet.payload = Arrays.copyOf(smp.bytes(), Mad.BYTES);
    return new WirePacket(timePs, port, MANAGEMENT_LANE, packet);
  }

  static WirePacket of(long timePs, PortRef port, int virtualLane, DataPacket packet) {
    return new WirePacket(timePs, port, virtualLane, new DataPacket().copyFrom(packet));
  }
}
