package dev.weft.management.partition;

import dev.weft.management.mad.PartitionKeys;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Places P_Keys in a port's table. A queue pair is bound to an index, so a key that moved would
 * take the queue pair into another partition.
 */
public final class PKeyLayout {
  private PKeyLayout() {}

  /**
   * The table with these keys and no others. The first gets index 0, and the rest stay where their
   * partitions are. New ones go behind all that was in use, by number, and into the gaps only when
   * the end is reached. There must be room for all.
   */
  public static char[] arrange(char[] held, List<Integer> keys) {
    char[] table = new char[held.length];
    Map<Integer, Integer> unplaced = new TreeMap<>();
    keys.stream().skip(1).forEach(key -> unplaced.put(PartitionKeys.partition(key), key));
    table[0] = (char) keys.get(0).intValue();
    int next = 1;
    for (int index = 1; index < held.length; index++) {
      int partition = PartitionKeys.partition(held[index]);
      if (partition != 0) {
        table[index] = (char) Objects.requireNonNullElse(unplaced.remove(partition), 0).intValue();
        next = index + 1;
      }
    }
    for (int key : unplaced.values()) {
      while (table[next % table.length] != 0) {
        next++;
      }
      table[next % table.length] = (char) key;
    }
    return table;
  }
}
