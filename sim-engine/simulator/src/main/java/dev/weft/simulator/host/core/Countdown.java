package dev.weft.simulator.host.core;

import java.util.ArrayDeque;
import java.util.Queue;

/** A count of things that have yet to end, and what waits for the last of them. */
public final class Countdown {
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private long left;

  public long left() {
    return left;
  }

  public void add(long more) {
    left += more;
  }

  public void endOne() {
    assert left > 0 : "more ended than began";
    left--;
    release();
  }

  public void whenZero(Runnable then) {
    waiting.add(then);
    release();
  }

  private void release() {
    while (left == 0 && !waiting.isEmpty()) {
      waiting.remove().run();
    }
  }
}
