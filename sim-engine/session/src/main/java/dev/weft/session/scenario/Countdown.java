package dev.weft.session.scenario;

import java.util.ArrayDeque;
import java.util.Queue;

/** A count of things that have yet to end, and what waits for the last of them. */
final class Countdown {
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private long left;

  long left() {
    return left;
  }

  void add(long more) {
    left += more;
  }

  void endOne() {
    left--;
    release();
  }

  void whenZero(Runnable then) {
    waiting.add(then);
    release();
  }

  private void release() {
    while (left == 0 && !waiting.isEmpty()) {
      waiting.remove().run();
    }
  }
}
