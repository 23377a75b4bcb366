package dev.weft.simulator.fabric.device;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;
import dev.weft.simulator.fabric.link.ReceiveSide;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where data meets an end port. It checks the address and the P_Key of what arrives, and passes it
 * to the MAD layer if it is for queue pair 1, or else to the port's transport.
 */
final class DataDelivery implements ReceiveSide.Receiver {
  private static final int GENERAL_SERVICES_QP = ServiceAddress.DEFAULT.queuePair();
  private static final ExtendedHeader.Datagram FROM_GENERAL_SERVICES =
      new ExtendedHeader.Datagram(0x8001_0000, GENERAL_SERVICES_QP, Optional.empty());

  private final Device device;
  private final Port endPort;
  private final LinkLayer link;
  private final MadDelivery mads;
  private @Nullable QpEndpoint transport;

  DataDelivery(Port endPort, MadDelivery mads) {
    this.endPort = endPort;
    this.mads = mads;
    device = endPort.device();
    link = endPort.link();
  }

  static boolean isMad(DataPacket frame) {
    return frame.destinationQp == GENERAL_SERVICES_QP
        && frame.payload != null
        && frame.payloadBytes() == Mad.BYTES;
  }

  void attach(QpEndpoint queuePairs) {
    transport = queuePairs;
  }

  void powerOff() {
    if (transport != null) {
      transport.forgetAll();
    }
  }

  /** Sends a MAD of a general service for this device's agent or software. */
  void sendMad(MadPacket packet) {
    ServiceAddress service = packet.mad.service();
    if (endPort.state() == PortState.ACTIVE && service.queuePair() == GENERAL_SERVICES_QP) {
      DataPacket frame = link.newFrame().carry(Opcode.DATAGRAM, FROM_GENERAL_SERVICES, Mad.BYTES);
      frame.payload = Arrays.copyOf(packet.mad.bytes(), Mad.BYTES);
      frame.destinationLid = (char) packet.mad.remoteLid();
      frame.sourceLid = (char) endPort.info().get(PortInfo.LID);
      frame.partitionKey = (char) endPort.partitions().get(service.partitionIndex());
      frame.serviceLevel = (byte) service.serviceLevel();
      frame.destinationQp = GENERAL_SERVICES_QP;
      device.send(endPort, frame);
    }
    device.discard(packet);
  }

  /** A port that sends to itself uses no link. */
  void loopBack(DataPacket frame) {
    PacketSupplier feeder = frame.feeder;
    frame.feeder = null;
    frame.departurePs = link.nowPs();
    link.after(
        Timing.HOP_PS + link.wirePs(frame.wireBytes()),
        () -> {
          accept(frame, endPort.number());
          if (feeder != null) {
            feeder.onLeft(true);
          }
        });
  }

  /** Takes a packet from the link of an adapter or a router. */
  @Override
  public void receive(DataPacket frame, ReceiveSide inlet) {
    if (isMad(frame)) {
      inlet.later(
          frame.arrivalPs(), () -> device.befall(frame, inlet.number(), this::checkAddress));
    } else {
      checkAddress(frame);
    }
  }

  @Override
  public LinkLayer likelyOutlet(DataPacket frame) {
    return link;
  }

  @Override
  public long warm(DataPacket frame, int depth) {
    if (depth == 0 || transport == null) {
      return transport == null ? 0 : 1;
    }
    return transport.warm(depth - 1) + (depth > 1 ? 0 : endPort.warm() + link.warm(0));
  }

  private void checkAddress(DataPacket frame) {
    if (endPort.answersTo(frame.destinationLid) || frame.isMulticast()) {
      accept(frame, endPort.number());
    } else {
      endPort.counters().add(Counter.RECEIVE_ERRORS, 1);
      link.release(frame);
    }
  }

  void accept(DataPacket frame, int arrival) {
    int index = endPort.partitions().match(frame.partitionKey);
    if (index == PartitionTable.NO_MATCH) {
      PartitionGuard.reportBadPartitionKey(endPort, frame);
    } else if (isMad(frame)) {
      deliverMad(frame, arrival, index);
    } else if (transport != null) {
      transport.receive(frame);
    }
    link.release(frame);
  }

  private void deliverMad(DataPacket frame, int arrival, int partitionIndex) {
    MadPacket packet = device.newPacket(MadPacket.Kind.GMP);
    System.arraycopy(requireNonNull(frame.payload), 0, packet.mad.bytes(), 0, Mad.BYTES);
    packet.mad.service(new ServiceAddress(GENERAL_SERVICES_QP, frame.serviceLevel, partitionIndex));
    packet.sourceLid = frame.sourceLid;
    packet.arrivalPort = arrival;
    mads.deliver(packet);
  }
}
