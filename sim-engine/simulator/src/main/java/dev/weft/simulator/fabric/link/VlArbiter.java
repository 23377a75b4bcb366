package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;

/**
 * Chooses among the lanes of one transmitter, by its two arbitration tables. Each table is a
 * weighted round robin, and the high one goes first until it has sent its limit.
 */
final class VlArbiter {

  private static final int NO_LIMIT = 255;
  private static final int BLOCKS_PER_LIMIT = 4096 >> DataPacket.BLOCK_SHIFT;

  private static final class Table {
    final int[] lanes = new int[LinkSettings.ARBITRATION_ENTRIES];
    final int[] weights = new int[LinkSettings.ARBITRATION_ENTRIES];
    int listed;
    int entry;
    int weightLeft;

    Table(Struct block) {
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = (int) block.get(TableBlocks.ARBITRATION_VLS, i);
        weights[i] = (int) block.get(TableBlocks.ARBITRATION_WEIGHTS, i);
        listed |= weights[i] == 0 ? 0 : 1 << lanes[i];
      }
      weightLeft = weights[0];
    }

    /** A packet may be sent as long as any weight is left, however long it is. */
    int choose(int ready) {
      while (weightLeft <= 0 || (ready & (1 << lanes[entry])) == 0) {
        entry = (entry + 1) % lanes.length;
        weightLeft = weights[entry];
      }
      return lanes[entry];
    }
  }

  private final Table high;
  private final Table low;
  private final int highLimit;
  private int highBlocksSent;
  private boolean choseHigh;

  VlArbiter(Struct highTable, Struct lowTable, int highLimit) {
    high = new Table(highTable);
    low = new Table(lowTable);
    this.highLimit = highLimit;
  }

  /** A bit for each lane that the tables ever let send. */
  int listed() {
    return high.listed | low.listed;
  }

  /** One of the lanes whose bits are set, which must all be listed. */
  int choose(int ready) {
    boolean isLowReady = (ready & low.listed) != 0;
    boolean isHighSpent = highLimit != NO_LIMIT && highBlocksSent > highLimit * BLOCKS_PER_LIMIT;
    choseHigh = (ready & high.listed) != 0 && !(isLowReady && isHighSpent);
    return (choseHigh ? high : low).choose(ready);
  }

  /** Counts the packet that was sent on the chosen lane. */
  void charge(int blocks) {
    (choseHigh ? high : low).weightLeft -= blocks;
    highBlocksSent = choseHigh ? Math.min(highBlocksSent + blocks, NO_LIMIT * BLOCKS_PER_LIMIT) : 0;
  }
}
