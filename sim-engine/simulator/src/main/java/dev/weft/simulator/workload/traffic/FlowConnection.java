package dev.weft.simulator.workload.traffic;

/** How a flow gets its connection. */
interface FlowConnection {
  /** Ends in the flow's {@code post} or its {@code fail}, now or later. */
  void open();

  /** Frees both ends, however far it had come. */
  void close();
}
