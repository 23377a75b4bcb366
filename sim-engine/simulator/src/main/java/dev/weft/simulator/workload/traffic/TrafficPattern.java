package dev.weft.simulator.workload.traffic;

/** Who sends how much to whom, and when. */
public abstract class TrafficPattern {
  TrafficPattern() {}

  /** How many flows there are to be. */
  public abstract long flows();

  /** The payload of them all. */
  public abstract long bytes();

  abstract void start(Job job);
}
