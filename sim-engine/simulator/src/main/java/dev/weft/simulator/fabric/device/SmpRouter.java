package dev.weft.simulator.fabric.device;

import static dev.weft.topology.Lids.PERMISSIVE;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;

/**
 * Moves SMPs through one device: by LID, by directed route, or by a directed route with a
 * LID-routed leg at either end. Whatever cannot go on is dropped without a word, as on hardware.
 */
final class SmpRouter {
  private final Device device;
  private final MadDelivery delivery;

  SmpRouter(Device device, MadDelivery delivery) {
    this.device = device;
    this.delivery = delivery;
  }

  /** Takes a packet from this device's agent or software. */
  void send(MadPacket packet) {
    Mad mad = packet.mad;
    boolean returning = Smp.isReturning(mad);
    if (Smp.isDirected(mad) && mad.get(returning ? Smp.DR_DLID : Smp.DR_SLID) == PERMISSIVE) {
      packet.sourceLid = PERMISSIVE;
      followPath(packet, true);
    } else {
      startLidLeg(packet, mad.remoteLid());
    }
  }

  /** Takes a packet from a link. */
  void receive(MadPacket packet) {
    if (packet.destinationLid == PERMISSIVE || isAddressedHere(packet)) {
      accept(packet);
    } else if (device.isSwitch()) {
      forwardByLid(packet);
    } else {
      device.discard(packet);
    }
  }

  private void accept(MadPacket packet) {
    if (Smp.isDirected(packet.mad)) {
      followPath(packet, false);
    } else {
      delivery.deliver(packet);
    }
  }

  private void followPath(MadPacket packet, boolean startsHere) {
    Mad mad = packet.mad;
    int pointer = Smp.hopPointer(mad);
    int count = Smp.hopCount(mad);
    if (count > Smp.MAX_HOPS || pointer > count + 1) {
      device.discard(packet);
    } else if (!Smp.isReturning(mad)) {
      stepOut(packet, pointer, count, startsHere);
    } else {
      stepBack(packet, pointer, startsHere);
    }
  }

  private void stepOut(MadPacket packet, int pointer, int count, boolean startsHere) {
    Mad mad = packet.mad;
    if (pointer > count) {
      delivery.deliver(packet);
      return;
    }
    if (pointer > 0) {
      Smp.setReturnPath(mad, pointer, packet.arrivalPort);
    }
    Smp.setHopPointer(mad, pointer + 1);
    if (pointer < count) {
      hop(packet, Smp.initialPath(mad, pointer + 1), startsHere);
    } else {
      endPath(packet, mad.get(Smp.DR_DLID));
    }
  }

  private void stepBack(MadPacket packet, int pointer, boolean startsHere) {
    Mad mad = packet.mad;
    if (pointer == 0) {
      delivery.deliver(packet);
      return;
    }
    Smp.setHopPointer(mad, pointer - 1);
    if (pointer > 1) {
      hop(packet, Smp.returnPath(mad, pointer - 1), startsHere);
    } else {
      endPath(packet, mad.get(Smp.DR_SLID));
    }
  }

  /** An end node forwards nothing, and sends only by the port that it was asked to send on. */
  private void hop(MadPacket packet, int port, boolean startsHere) {
    packet.destinationLid = PERMISSIVE;
    packet.sourceLid = PERMISSIVE;
    if (device.isSwitch() || (startsHere && port == packet.arrivalPort)) {
      transmit(packet, port);
    } else {
      device.discard(packet);
    }
  }

  private void endPath(MadPacket packet, int onwardLid) {
    if (onwardLid == PERMISSIVE) {
      delivery.deliver(packet);
    } else if (device.isSwitch()) {
      startLidLeg(packet, onwardLid);
    } else {
      device.discard(packet);
    }
  }

  private void startLidLeg(MadPacket packet, int lid) {
    packet.destinationLid = lid;
    packet.sourceLid = device.port(packet.arrivalPort).endPort().info().get(PortInfo.LID);
    if (isAddressedHere(packet)) {
      accept(packet);
    } else if (device.isSwitch()) {
      forwardByLid(packet);
    } else {
      transmit(packet, packet.arrivalPort);
    }
  }

  private void forwardByLid(MadPacket packet) {
    transmit(packet, device.crossbar().outputPort(packet.destinationLid));
  }

  private void transmit(MadPacket packet, int port) {
    if (device.hasPort(port)) {
      device.port(port).transmit(packet);
    } else {
      device.discard(packet);
    }
  }

  private boolean isAddressedHere(MadPacket packet) {
    return device.port(packet.arrivalPort).answersTo(packet.destinationLid);
  }
}
