package dev.weft.simulator.fabric.device;

import dev.weft.simulator.fabric.link.DataPacket;

/** The queue pairs of an end port, apart from QP0 and QP1, which carry MADs. */
public interface QpEndpoint {
  /** Reads a packet that is addressed to the port, and keeps no reference to it. */
  void receive(DataPacket packet);

  /** Reads ahead for a packet that is about to arrive. */
  long warm(int depth);

  /** The device has lost power. */
  void forgetAll();
}
