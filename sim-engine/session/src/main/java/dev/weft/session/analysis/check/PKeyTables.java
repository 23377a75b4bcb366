package dev.weft.session.analysis.check;

import dev.weft.management.discovery.PKeyTableReader;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.text.Words;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A port's P_Keys, as the checks use them. */
public final class PKeyTables {
  static final int ALL_BLOCKS = Integer.MAX_VALUE;

  private PKeyTables() {}

  /** Every entry at its index, the unused ones too. */
  public static void readWhole(
      SmpClient smp, SubnetPort port, Consumer<int[]> then, Consumer<SmpClient.Failure> onFailure) {
    PKeyTableReader.read(
        smp, port, table -> then.accept(PKeyTableReader.entries(table).toArray()), onFailure);
  }

  /** The entries in use. */
  static void read(
      SmpClient smp,
      SubnetPort port,
      int maxBlocks,
      Consumer<int[]> then,
      Consumer<SmpClient.Failure> onFailure) {
    long entries = Math.min(port.keyCapacity(), (long) maxBlocks * TableBlocks.P_KEYS.length());
    Consumer<char[]> onTable =
        table -> then.accept(PKeyTableReader.keysIn(table).stream().mapToInt(key -> key).toArray());
    PKeyTableReader.readInto(new char[(int) entries], 0, smp, port, onTable, onFailure);
  }

  /** Such as "the P_Keys 0x7fff and 0x8010". */
  static String describe(int[] keys) {
    return keys.length == 0
        ? "no P_Key"
        : (keys.length == 1 ? "the P_Key " : "the P_Keys ")
            + Words.some(IntStream.of(keys).mapToObj("0x%04x"::formatted).toList());
  }

  /** Whether a port with these keys takes a packet with that one. */
  static boolean takes(int[] held, int key) {
    return IntStream.of(held).anyMatch(own -> PartitionKeys.canTalk(own, key));
  }

  /** Whether an enforcing switch port lets a key by. A limited member cannot pose as a full one. */
  static boolean passes(int[] held, int key, boolean isOutbound) {
    return isOutbound
        ? takes(held, key)
        : IntStream.of(held).anyMatch(own -> own == key || own == (key | PartitionKeys.FULL));
  }

  static boolean hasFullDefault(int[] keys) {
    return IntArrayList.wrap(keys).contains(PartitionKeys.DEFAULT);
  }

  /** The first local key that a port takes. Any other would be dropped, and raise a trap. */
  static int indexFor(int[] local, int[] held) {
    return IntStream.range(0, local.length)
        .filter(index -> takes(held, local[index]))
        .findFirst()
        .orElse(0);
  }
}
