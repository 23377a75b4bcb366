package dev.weft.management.discovery;

import dev.weft.management.mad.Column;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a port's P_Key table, one block at a time. */
public final class PKeyTableReader {
  private static final Column ENTRIES = TableBlocks.P_KEYS;

  private PKeyTableReader() {}

  /** Every entry at its index, with 0 where one is unused. */
  public static void read(
      SmpClient smp,
      SubnetPort port,
      Consumer<char[]> then,
      Consumer<SmpClient.Failure> onFailure) {
    readInto(new char[port.keyCapacity()], 0, smp, port, then, onFailure);
  }

  /** Fills as much of a table as the array holds, from an index on. */
  public static void readInto(
      char[] table,
      int first,
      SmpClient smp,
      SubnetPort port,
      Consumer<char[]> then,
      Consumer<SmpClient.Failure> onFailure) {
    if (first >= table.length) {
      then.accept(table);
      return;
    }
    Consumer<Struct> store =
        data -> {
          for (int i = 0; i < Math.min(ENTRIES.length(), table.length - first); i++) {
            table[first + i] = (char) data.get(ENTRIES, i);
          }
          readInto(table, first + ENTRIES.length(), smp, port, then, onFailure);
        };
    int modifier = port.keyModifier(first / ENTRIES.length());
    smp.get(port.route(), Attribute.P_KEY_TABLE, modifier, store, onFailure);
  }

  /** A table's entries as numbers. */
  public static IntStream entries(char[] table) {
    return IntStream.range(0, table.length).map(index -> table[index]);
  }

  /** The entries that are in use, in their order. */
  public static List<Integer> keysIn(char[] table) {
    return entries(table).filter(key -> PartitionKeys.partition(key) != 0).boxed().toList();
  }
}
