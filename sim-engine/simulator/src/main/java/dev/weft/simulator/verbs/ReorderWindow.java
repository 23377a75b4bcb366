package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.kernel.Picos;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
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

  private final Long2ObjectMap<DataPacket> byPsn = new Long2ObjectOpenHashMap<>(8);

  /** The PSN that it last waited for. */
  private long awaited;

  /** The longest train that it has held, which stretches both of its limits. */
  private int scale = 1;

  private long lastLossPs;
  private long gapSincePs = NO_GAP;

  /** This is not moved when a gap closes, since that would cost time for each packet. */
  private AdapterTimers.@Nullable Alarm alarm;

  ReorderWindow(Adapter adapter, Runnable onLoss) {
    this.adapter = adapter;
    this.onLoss = onLoss;
  }

  boolean isEmpty() {
    return byPsn.isEmpty();
  }

  /**
   * Keeps a copy of a packet that comes after the expected one, or returns false if it is too far
   * ahead.
   */
  boolean hold(DataPacket packet, long expected) {
    awaited = expected;
    scale = Math.max(scale, packet.packets());
    if (packet.psn - expected >= (long) MOST_PACKETS * scale) {
      return false;
    }
    if (packet.psn + packet.packets() - expected > MOST_PACKETS && noticesLoss(packet)) {
      return false;
    }
    DataPacket former = byPsn.put(packet.psn, adapter.link.copy(packet));
    if (former != null) {
      adapter.link.release(former);
    }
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
    awaited = psn;
    return byPsn.remove(psn);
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
    } else if (!forgetsOvertaken() && isOverdue()) {
      gapSincePs = NO_GAP;
      onLoss.run();
    }
  }

  /** Trains that were sent again may be cut elsewhere than those that wait here. */
  private boolean forgetsOvertaken() {
    boolean isOver = byPsn.keySet().removeIf((long psn) -> psn < awaited) && byPsn.isEmpty();
    gapSincePs = isOver ? NO_GAP : gapSincePs;
    return isOver;
  }

  /** A train that is only late gets more time. */
  private boolean isOverdue() {
    long nowPs = adapter.link.nowPs();
    if (nowPs >= gapSincePs + PATIENCE_PS * scale
        || byPsn.values().stream().limit(1).anyMatch(this::noticesLoss)) {
      return true;
    }
    alarm = adapter.alarms.set(nowPs + PATIENCE_PS, this::checkGap);
    return false;
  }

  /** Tells of each loss of the awaited train once. */
  private boolean noticesLoss(DataPacket ofFlow) {
    boolean isLost = adapter.link.isTrainLost(ofFlow, awaited, lastLossPs);
    lastLossPs = isLost ? adapter.link.nowPs() : lastLossPs;
    return isLost;
  }
}
