package dev.weft.simulator.host.ipoib;

import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Messages that wait for an address, a path or a join. When it is full, later ones are dropped. */
final class PendingPackets {
  private static final int MOST = 64;

  private final List<IpoibMessage> waiting = new ArrayList<>(0);

  /** False if it is full. */
  boolean add(IpoibMessage message) {
    return waiting.size() < MOST && waiting.add(message);
  }

  static String overflow(String awaited) {
    return "can keep only " + MOST + " packets while it waits for " + awaited;
  }

  /** The sender may add to this again. */
  void drain(Consumer<IpoibMessage> sender) {
    List<IpoibMessage> all = List.copyOf(waiting);
    waiting.clear();
    all.forEach(sender);
  }
}
