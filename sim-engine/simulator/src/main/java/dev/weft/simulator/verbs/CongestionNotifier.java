package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;

/** Sends a port's congestion notification packets (CNPs). */
final class CongestionNotifier implements PacketSupplier {
  /** A port that cannot send drops the rest, as the next marked packet will say the same. */
  private static final int MOST_WAITING = 64;

  private final Adapter adapter;
  private int waiting;

  CongestionNotifier(Adapter adapter) {
    this.adapter = adapter;
  }

  /** Tells the sender of a marked packet. */
  void answer(DataPacket marked, int senderQp, int partitionKey) {
    if (waiting == MOST_WAITING) {
      return;
    }
    AddressVector back =
        new AddressVector(
                marked.sourceLid,
                marked.destinationLid,
                marked.serviceLevel,
                marked.partitionKey,
                0)
            .reversed(partitionKey);
    DataPacket packet =
        back.address(adapter.newPacket(marked.tag), senderQp)
            .carry(Opcode.CONGESTION_NOTIFICATION, null, 0);
    packet.congestion = DataPacket.BECN;
    packet.supplier = this;
    waiting++;
    adapter.send(packet);
  }

  @Override
  public void onLeft(boolean wasSent) {
    waiting--;
  }
}
