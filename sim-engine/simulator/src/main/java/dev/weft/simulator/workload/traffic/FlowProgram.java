package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.verbs.ConnectedQueuePair;

/**
 * What a flow posts once it is connected. It ends in the flow's {@code complete} or its {@code
 * fail}.
 */
interface FlowProgram {
  /** Is told of the server's end before anything can arrive there. */
  default void serveBy(ConnectedQueuePair serverEnd) {}

  void start(ConnectedQueuePair clientEnd);

  /** A send has reached the server's software. */
  default void onMessage() {}

  default void onFailure(String why) {}

  /** Frees what it has registered. */
  default void close() {}
}
