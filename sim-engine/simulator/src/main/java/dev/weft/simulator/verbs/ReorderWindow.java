package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.kernel.Picos;
import org.jspecify.annotations.Nullable;

/**
 * The packets that adaptive routing has brought ahead of their turn. A gap before them may close by
 * itself, so it counts as a loss only once it has lasted long, or the packets after it overflow the
 * window.
 */
final class ReorderWindow {
  private static final int MOST_PACKETS = 1024;
  private static final long PATIENCE_PS = Picos.MILLISECOND;
  private static final long NO_GAP = -1;

  private final Adapter adapter;
  private final Runnable onLoss;

  /** By PSN, modulo the length. */
  private @Nullable DataPacket[] slots = new DataPacket[16];

  private int held;
  private long gapSincePs = NO_GAP;

  /** This is not moved when a gap closes, since that would cost time for each packet. */
  private AdapterTimers.@Nullable Alarm alarm;

  ReorderWindow(Adapter adapter, Runnable onLoss) {
    this.adapter = adapter;
    this.onLoss = onLoss;
  }

  boolean isEmpty() {
    return held == 0;
  }

  /**
   * Keeps a copy of a packet that comes after the expected one, or returns false if it is too far
   * ahead.
   */
  boolean hold(DataPacket packet, long expected) {
    if (packet.psn - expected >= MOST_PACKETS) {
      return false;
    }
    while (packet.psn - expected >= slots.length) {
      grow();
    }
    DataPacket former = slots[slotOf(packet.psn)];
    if (former == null) {
      held++;
    } else {
      adapter.link.release(former);
    }
    slots[slotOf(packet.psn)] = adapter.link.copy(packet);
    noteGap();
    return true;
  }

  /** Starts to wait for something that has been overtaken, unless it is waiting already. */
  void noteGap() {
    if (gapSincePs == NO_GAP) {
      gapSincePs = adapter.link.nowPs();
    }
    if (alarm == null) {
      alarm = adapter.alarms.set(gapSincePs + PATIENCE_PS, this::checkGap);
    }
  }

  /** The expected packet has come. Any gap after it has its own time to close. */
  void noteProgress(boolean isGapLeft) {
    gapSincePs = NO_GAP;
    if (isGapLeft) {
      noteGap();
    }
  }

  /** Gives up the packet with this PSN, if it has come. The caller must release it. */
  @Nullable DataPacket take(long psn) {
    DataPacket packet = slots[slotOf(psn)];
    if (packet == null || packet.psn != psn) {
      return null;
    }
    slots[slotOf(psn)] = null;
    held--;
    return packet;
  }

  void close() {
    if (alarm != null) {
      adapter.alarms.cancel(alarm);
      alarm = null;
    }
  }

  private void checkGap() {
    alarm = null;
    if (gapSincePs == NO_GAP) {
      return;
    }
    if (adapter.link.nowPs() < gapSincePs + PATIENCE_PS) {
      noteGap();
    } else {
      gapSincePs = NO_GAP;
      onLoss.run();
    }
  }

  private void grow() {
    @Nullable DataPacket[] old = slots;
    slots = new DataPacket[2 * old.length];
    for (DataPacket packet : old) {
      if (packet != null) {
        slots[slotOf(packet.psn)] = packet;
      }
    }
  }

  private int slotOf(long psn) {
    return (int) psn & (slots.length - 1);
  }
}
