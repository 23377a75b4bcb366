package dev.weft.simulator.fabric.link;

/** Packets that belong to no fabric. */
public final class LoosePackets {
  private LoosePackets() {}

  public static DataPacket blank() {
    return new DataPacket();
  }
}
