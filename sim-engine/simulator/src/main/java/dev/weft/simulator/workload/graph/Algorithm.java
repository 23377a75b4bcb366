package dev.weft.simulator.workload.graph;

import java.util.Locale;

/** How a collective moves its data. */
public enum Algorithm {
  RING,
  TREE,
  /** Each transfer goes straight to the rank that needs it. */
  DIRECT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
