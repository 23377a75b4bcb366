package dev.weft.simulator.fabric.device;

import dev.weft.simulator.fabric.link.DataPacket;

/** The queue pairs of an end port, but for the two that carry MADs. */
public interface QpEndpoint {
  /** Looks at a packet that is addressed to the port, and keeps no hold of it. */
  void receive(DataPacket frame);

  /** Reads ahead for a packet that is about to arrive. */
  long warm(int depth);

  /** The device has lost power. */
  void forgetAll();
}
