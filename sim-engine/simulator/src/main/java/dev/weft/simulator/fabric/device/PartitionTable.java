package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The P_Key table of one port. It is immutable, so that ports can share the default one. */
public final class PartitionTable {
  public static final int NO_MATCH = -1;
  static final PartitionTable POWER_ON = new PartitionTable(new char[] {PartitionKeys.DEFAULT});

  private final char[] keys;

  private PartitionTable(char[] keys) {
    this.keys = keys;
  }

  /** An entry that was never written is 0, which is no partition. */
  public int get(int index) {
    return index < keys.length ? keys[index] : 0;
  }

  /** The entries up to the last that is in use. */
  public List<Integer> entries() {
    return IntStream.range(0, keys.length).mapToObj(this::get).toList();
  }

  /** This table with one block of entries replaced. */
  public PartitionTable with(int block, Struct data) {
    int size = TableBlocks.P_KEYS.length();
    char[] changed = Arrays.copyOf(keys, Math.max(keys.length, (block + 1) * size));
    for (int i = 0; i < size; i++) {
      changed[block * size + i] = (char) data.get(TableBlocks.P_KEYS, i);
    }
    int used = changed.length;
    while (used > 0 && changed[used - 1] == 0) {
      used--;
    }
    return new PartitionTable(Arrays.copyOf(changed, used));
  }

  /** The keys that a port with this table can send, and that one with the other would take. */
  public IntStream keysTakenBy(PartitionTable other) {
    return IntStream.range(0, keys.length)
        .map(this::get)
        .filter(key -> other.match(key) != NO_MATCH);
  }

  /** Whether the table has this key, or full membership of its partition. */
  boolean covers(int key) {
    for (char held : keys) {
      if (held == key || held == (key | PartitionKeys.FULL)) {
        return PartitionKeys.partition(key) != 0;
      }
    }
    return false;
  }

  /** The entry that lets a packet with this key in. Full membership comes before limited. */
  public int match(int key) {
    int found = NO_MATCH;
    for (int index = 0; index < keys.length; index++) {
      if (PartitionKeys.canTalk(keys[index], key)) {
        if (PartitionKeys.isFull(keys[index])) {
          return index;
        }
        found = index;
      }
    }
    return found;
  }
}
