package dev.weft.simulator.fabric.link;

import org.jspecify.annotations.Nullable;

/** A sender that keeps one packet waiting at a port, and makes the next when that has left. */
public interface PacketSupplier {
  /** The packet is on the wire, or else the port has thrown it away. */
  void onLeft(boolean wasSent);

  /** Reads what {@link #onLeft} will need, as {@link TickStepper} explains. */
  default long warmToSupply(int depth) {
    return 0;
  }

  /** The packet that stays in its input buffer for as long as this one, a copy of it, waits. */
  default @Nullable DataPacket original() {
    return null;
  }
}
