package dev.weft.simulator.workload.graph;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * One ring or one tree of a collective, in its steady state: each edge carries a piece again and
 * again, and none gets far ahead of the others.
 *
 * @param senders by edge, as ranks
 * @param pieces gives the bytes that an edge carries before a repeat
 */
public record Pipeline(IntList senders, IntList receivers, int repeats, Pieces pieces) {
  public interface Pieces {
    long bytesBefore(int edge, int repeat);
  }

  public int edges() {
    return senders.size();
  }

  public int sender(int edge) {
    return senders.getInt(edge);
  }

  public int receiver(int edge) {
    return receivers.getInt(edge);
  }

  /** What an edge carries from one repeat up to another. */
  public long bytes(int edge, int from, int to) {
    return pieces.bytesBefore(edge, to) - pieces.bytesBefore(edge, from);
  }
}
