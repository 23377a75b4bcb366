package dev.weft.simulator.fabric.link;

import org.jspecify.annotations.Nullable;

/** Whoever keeps one packet waiting at a port, and makes the next only when that has gone. */
public interface PacketSupplier {
  /** The packet is on the wire, or else the port has thrown it away. */
  void onLeft(boolean wasSent);

  /** Reads what {@link #onLeft} will need, as {@link Stepper} explains. */
  default long warmToFeed(int depth) {
    return 0;
  }

  /** The packet that stays in its input buffer for as long as this one, a copy of it, waits. */
  default @Nullable DataPacket original() {
    return null;
  }
}
