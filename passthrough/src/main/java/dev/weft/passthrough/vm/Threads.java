package dev.weft.passthrough.vm;

import java.util.concurrent.Executor;

/** Threads that block on a guest's streams, and must not keep weft from ending. */
final class Threads {
  private Threads() {}

  static Executor named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      thread.start();
    };
  }
}
