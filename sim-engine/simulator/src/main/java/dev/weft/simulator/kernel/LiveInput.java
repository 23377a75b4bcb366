package dev.weft.simulator.kernel;

/** The world beyond a live simulation, such as the sockets of attached tools. */
public interface LiveInput {
  /** Sleeps until there is input, {@link #wake} is called or the time is up. 0 only looks. */
  void await(long timeoutNs);

  /** Acts on the input, on the engine's thread. Returns false to end the live run. */
  boolean serve();

  /** Ends the present or else the next {@link #await}. Any thread may call this. */
  void wake();
}
