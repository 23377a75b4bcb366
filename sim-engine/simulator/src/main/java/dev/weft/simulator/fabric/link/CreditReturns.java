package dev.weft.simulator.fabric.link;

import dev.weft.simulator.kernel.Padded;
import java.util.Arrays;

/** Credits on their way back to lanes, each with the tick from which it counts. */
final class CreditReturns extends Padded {
  private static final int BLOCK_BITS = 16;

  private Object[] lanes = new Object[16];
  private long[] ticksAndBlocks = new long[16];
  private int size;

  int size() {
    return size;
  }

  Lane lane(int index) {
    return (Lane) lanes[index];
  }

  int blocks(int index) {
    return (char) ticksAndBlocks[index];
  }

  long tick(int index) {
    return ticksAndBlocks[index] >>> BLOCK_BITS;
  }

  void add(Lane lane, int blocks, long tick) {
    if (size == lanes.length) {
      lanes = Arrays.copyOf(lanes, 2 * size);
      ticksAndBlocks = Arrays.copyOf(ticksAndBlocks, 2 * size);
    }
    lanes[size] = lane;
    ticksAndBlocks[size++] = (tick << BLOCK_BITS) | blocks;
  }

  void clear() {
    size = 0;
  }
}
