package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.topology.PortRef;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A packet as it went onto a link, for a capture.
 *
 * @param payload null if nobody was to read it
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to a payload once it is in a packet.
public record WirePacket(
    long timePs,
    PortRef port,
    int virtualLane,
    int serviceLevel,
    int sourceLid,
    int destinationLid,
    int partitionKey,
    Opcode opcode,
    int destinationQp,
    long sequence,
    boolean wantsAck,
    int syndrome,
    @Nullable ExtendedHeader extension,
    int payloadBytes,
    byte @Nullable [] payload) {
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
    return new WirePacket(
        timePs,
        port,
        MANAGEMENT_LANE,
        0,
        sourceLid,
        destinationLid,
        PartitionKeys.DEFAULT,
        Opcode.DATAGRAM,
        0,
        0,
        false,
        0,
        FROM_QP_0,
        Mad.BYTES,
        Arrays.copyOf(smp.bytes(), Mad.BYTES));
  }

  static WirePacket of(long timePs, PortRef port, int virtualLane, DataPacket frame) {
    return new WirePacket(
        timePs,
        port,
        virtualLane,
        frame.serviceLevel,
        frame.sourceLid,
        frame.destinationLid,
        frame.partitionKey,
        frame.opcode,
        frame.destinationQp,
        frame.sequence,
        frame.wantsAck,
        frame.syndrome,
        frame.extension,
        frame.payloadBytes,
        frame.payload);
  }
}
