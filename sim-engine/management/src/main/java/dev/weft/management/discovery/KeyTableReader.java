package dev.weft.management.discovery;

import dev.weft.management.mad.Column;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a port's P_Key table, one block at a time. */
public final class KeyTableReader {
  private static final Column ENTRIES = TableBlocks.P_KEYS;

  private final SmpClient smp;
  private final SubnetPort port;
  private final char[] table;
  private final Consumer<char[]> then;
  private final Consumer<SmpClient.Failure> onFailure;

  private KeyTableReader(
      SmpClient smp,
      SubnetPort port,
      int entries,
      Consumer<char[]> then,
      Consumer<SmpClient.Failure> onFailure) {
    this.smp = smp;
    this.port = port;
    table = new char[entries];
    this.then = then;
    this.onFailure = onFailure;
  }

  /** Every entry at its index, with 0 where one is unused. */
  public static void read(
      SmpClient smp,
      SubnetPort port,
      Consumer<char[]> then,
      Consumer<SmpClient.Failure> onFailure) {
    readFirst(port.keyCapacity(), smp, port, then, onFailure);
  }

  public static void readFirst(
      int entries,
      SmpClient smp,
      SubnetPort port,
      Consumer<char[]> then,
      Consumer<SmpClient.Failure> onFailure) {
    new KeyTableReader(smp, port, entries, then, onFailure).readFrom(0);
  }

  /** A table's entries as numbers. */
  public static IntStream entries(char[] table) {
    return IntStream.range(0, table.length).map(index -> table[index]);
  }

  /** The entries that are in use, in their order. */
  public static List<Integer> keysIn(char[] table) {
    return entries(table).filter(key -> PartitionKeys.partition(key) != 0).boxed().toList();
  }

  private void readFrom(int first) {
    if (first >= table.length) {
      then.accept(table);
      return;
    }
    smp.get(
        port.route(),
        Attribute.P_KEY_TABLE,
        port.keyModifier(first / ENTRIES.length()),
        data -> {
          for (int i = 0; i < Math.min(ENTRIES.length(), table.length - first); i++) {
            table[first + i] = (char) data.get(ENTRIES, i);
          }
          readFrom(first + ENTRIES.length());
        },
        onFailure);
  }
}
