package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Lids;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one switch's multicast table should hold, and what it is known to hold. */
final class MulticastTable {
  private static final int BLOCK_LIDS = TableBlocks.PORT_MASKS.length();

  private final SubnetNode node;
  private final TreeMap<Integer, BitSet> portsByLid = new TreeMap<>();

  /** By modifier. Any other block may hold anything: the switch may have had another manager. */
  private final Map<Integer, Struct> held = new HashMap<>();

  private boolean isCurrent;
  private boolean isTopKnown = true;

  MulticastTable(SubnetNode node) {
    this.node = node;
  }

  /** The number of multicast LIDs that a switch can forward. */
  static int capacity(SubnetNode node) {
    return Math.min(node.switchInfo().get(SwitchInfo.MULTICAST_CAP), MulticastLids.COUNT);
  }

  static int blocksUpTo(int mlid) {
    return Math.floorDiv(mlid - Lids.FIRST_MULTICAST, BLOCK_LIDS) + 1;
  }

  SubnetNode node() {
    return node;
  }

  void route(int mlid, @Nullable BitSet ports) {
    if (mlid < Lids.FIRST_MULTICAST + capacity(node)) {
      BitSet before = ports == null ? portsByLid.remove(mlid) : portsByLid.put(mlid, ports);
      // Without a top, what another manager left under this LID is in force.
      isCurrent &= Objects.equals(before, ports) && hasTop();
    }
  }

  int blocksInUse() {
    return portsByLid.isEmpty() ? 0 : blocksUpTo(portsByLid.lastKey());
  }

  /** How many groups of 16 ports there are, port 0 included. */
  int positions() {
    return node.portCount() / TableBlocks.PORTS_PER_MASK + 1;
  }

  Struct block(int block, int position) {
    Struct data = new Struct(Smp.DATA_BYTES);
    int firstLid = Lids.FIRST_MULTICAST + block * BLOCK_LIDS;
    int firstPort = position * TableBlocks.PORTS_PER_MASK;
    portsByLid
        .subMap(firstLid, firstLid + BLOCK_LIDS)
        .forEach(
            (mlid, ports) -> {
              long[] mask =
                  ports.get(firstPort, firstPort + TableBlocks.PORTS_PER_MASK).toLongArray();
              data.set(TableBlocks.PORT_MASKS, mlid - firstLid, mask.length == 0 ? 0 : mask[0]);
            });
    return data;
  }

  /** Whether the switch can be told to drop every LID above some top. */
  boolean hasTop() {
    return Capability.MULTICAST_TOP.isIn(node.port(0).info());
  }

  /** The end of the last block in use, so that most new groups leave it alone. */
  int wantedTop() {
    return Lids.FIRST_MULTICAST + Math.min(blocksInUse() * BLOCK_LIDS, capacity(node)) - 1;
  }

  boolean needsNewTop() {
    return hasTop()
        && (!isTopKnown || node.switchInfo().get(SwitchInfo.MULTICAST_TOP) != wantedTop());
  }

  void setTopKnown(boolean known) {
    isTopKnown = known;
  }

  /** The blocks that the switch is known to hold, by modifier; not a copy. */
  Map<Integer, Struct> held() {
    return held;
  }

  boolean isCurrent() {
    return isCurrent;
  }

  void markCurrent() {
    isCurrent = true;
  }
}
