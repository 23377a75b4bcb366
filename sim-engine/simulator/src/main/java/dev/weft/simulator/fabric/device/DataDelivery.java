package dev.weft.simulator.fabric.device;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;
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
  private final @Nullable HostBus toMemory;
  private @Nullable QpEndpoint transport;

  DataDelivery(Port endPort, MadDelivery mads) {
    this.endPort = endPort;
    this.mads = mads;
    device = endPort.device();
    link = endPort.link();
    toMemory = HostBus.of(device);
  }

  static boolean isMad(DataPacket packet) {
    return packet.destinationQp == GENERAL_SERVICES_QP
        && packet.payload != null
        && packet.payloadBytes() == Mad.BYTES;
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
  void sendMad(MadPacket gmp) {
    ServiceAddress service = gmp.mad.service();
    if (endPort.state() == PortState.ACTIVE && service.queuePair() == GENERAL_SERVICES_QP) {
      DataPacket packet = link.newPacket().carry(Opcode.DATAGRAM, FROM_GENERAL_SERVICES, Mad.BYTES);
      packet.payload = Arrays.copyOf(gmp.mad.bytes(), Mad.BYTES);
      packet.destinationLid = (char) gmp.mad.remoteLid();
      packet.sourceLid = (char) endPort.info().get(PortInfo.LID);
      packet.partitionKey = (char) endPort.partitions().get(service.partitionIndex());
      packet.serviceLevel = (byte) service.serviceLevel();
      packet.destinationQp = GENERAL_SERVICES_QP;
      packet.overtakes = link.trainLength() > 1;
      device.send(endPort, packet);
    }
    device.discard(gmp);
  }

  /** A port that sends to itself uses no link. */
  void loopBack(DataPacket packet) {
    PacketSupplier supplier = packet.supplier;
    packet.supplier = null;
    packet.departurePs = Math.max(link.nowPs(), packet.arrivalPs());
    link.after(
        packet.departurePs - link.nowPs() + DataPlane.WINDOW_PS + link.wirePs(packet.wireBytes()),
        () -> {
          accept(packet, endPort.number());
          if (supplier != null) {
            supplier.onLeft(true);
          }
        });
  }

  /** Takes a packet from the link of an adapter or a router. */
  @Override
  public void receive(DataPacket packet, ReceiveSide inlet) {
    if (isMad(packet)) {
      inlet.later(
          packet.arrivalPs(), () -> device.applyFaults(packet, inlet.number(), this::checkAddress));
    } else if (toMemory != null) {
      // It holds its buffer meanwhile, so a slow host holds up the fabric.
      inlet.later(toMemory.book(packet, link.nowPs()), () -> checkAddress(packet));
    } else {
      checkAddress(packet);
    }
  }

  @Override
  public LinkLayer likelyOutlet(DataPacket packet) {
    return link;
  }

  @Override
  public long warm(DataPacket packet, int depth) {
    if (depth == 0 || transport == null) {
      return transport == null ? 0 : 1;
    }
    return transport.warm(depth - 1) + (depth > 1 ? 0 : endPort.warm() + link.warm(0));
  }

  private void checkAddress(DataPacket packet) {
    if (endPort.answersTo(packet.destinationLid) || packet.isMulticast()) {
      accept(packet, endPort.number());
    } else {
      endPort.counters().add(CounterDetail.MALFORMED_PACKET, packet.packets());
      link.drop(packet);
    }
  }

  void accept(DataPacket packet, int arrival) {
    int index = endPort.partitions().match(packet.partitionKey);
    if (index == PartitionTable.NO_MATCH) {
      PartitionGuard.reportBadPartitionKey(endPort, packet);
    } else if (isMad(packet)) {
      deliverMad(packet, arrival, index);
    } else if (transport != null) {
      transport.receive(packet);
    }
    link.release(packet);
  }

  private void deliverMad(DataPacket packet, int arrival, int partitionIndex) {
    MadPacket gmp = device.newPacket(MadPacket.Kind.GMP);
    System.arraycopy(requireNonNull(packet.payload), 0, gmp.mad.bytes(), 0, Mad.BYTES);
    gmp.mad.service(new ServiceAddress(GENERAL_SERVICES_QP, packet.serviceLevel, partitionIndex));
    gmp.sourceLid = packet.sourceLid;
    gmp.arrivalPort = arrival;
    mads.deliver(gmp);
  }
}
