package dev.weft.management.multicast;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One switch's multicast forwarding table (MFT): what it should hold, and what it does. */
public final class MulticastTable {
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

  public SubnetNode node() {
    return node;
  }

  void route(int mlid, @Nullable BitSet ports) {
    if (mlid < Lids.FIRST_MULTICAST + capacity(node)) {
      BitSet before = ports == null ? portsByLid.remove(mlid) : portsByLid.put(mlid, ports);
      // Without a top, what another manager left under this LID is in force.
      isCurrent &= Objects.equals(before, ports) && hasTop();
    }
  }

  public int blocksInUse() {
    return portsByLid.isEmpty() ? 0 : blocksUpTo(portsByLid.lastKey());
  }

  /** How many groups of 16 ports there are, port 0 included. */
  public int positions() {
    return node.portCount() / TableBlocks.PORTS_PER_MASK + 1;
  }

  public Struct block(int block, int position) {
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

  boolean isCurrent() {
    return isCurrent;
  }

  /** A switch without a top gets every block up to the highest LID that has had members. */
  void download(SmpClient smp, int highestLid, Consumer<SmpClient.Failure> onFailure) {
    int lastLid = Math.min(highestLid, Lids.FIRST_MULTICAST + capacity(node) - 1);
    new Download(smp, hasTop() ? blocksInUse() : blocksUpTo(lastLid), onFailure).proceed();
  }

  /** Whether the switch can be told to drop every LID above some top. */
  private boolean hasTop() {
    return Capability.MULTICAST_TOP.isIn(node.port(0).info());
  }

  private int heldTop() {
    return node.switchInfo().get(SwitchInfo.MULTICAST_TOP);
  }

  /** One SMP at a time. The top is set last, so that it never uncovers an unwritten block. */
  private final class Download {
    private final SmpClient smp;
    private final int blocks;
    private final Consumer<SmpClient.Failure> onFailure;
    private int next;

    Download(SmpClient smp, int blocks, Consumer<SmpClient.Failure> onFailure) {
      this.smp = smp;
      this.blocks = blocks;
      this.onFailure = onFailure;
    }

    void proceed() {
      Attribute mft = Attribute.MULTICAST_FORWARDING_TABLE;
      for (; next < blocks * positions(); next++) {
        int block = next / positions();
        int modifier = TableBlocks.multicastModifier(block, next % positions());
        Struct wanted = block(block, next % positions());
        Struct known = held.get(modifier);
        if (known == null && (!hasTop() || block < blocksUpTo(heldTop()))) {
          // A block that is in force is often right already.
          smp.get(node.route(), mft, modifier, data -> learn(modifier, data.copy()), onFailure);
          return;
        }
        if (known == null || !known.hasSameBytesAs(wanted)) {
          held.remove(modifier); // A Set that goes unanswered may still have been applied.
          smp.set(node.route(), mft, modifier, wanted, data -> learn(modifier, wanted), onFailure);
          return;
        }
      }
      // The top ends the last block in use, so that most new groups leave it alone.
      int top = Lids.FIRST_MULTICAST + Math.min(blocksInUse() * BLOCK_LIDS, capacity(node)) - 1;
      if (hasTop() && (!isTopKnown || heldTop() != top)) {
        writeTop(top);
      } else {
        isCurrent = true;
      }
    }

    private void learn(int modifier, Struct data) {
      held.put(modifier, data);
      proceed();
    }

    /** The rest of SwitchInfo is as the last sweep left it, since none runs meanwhile. */
    private void writeTop(int top) {
      Struct wanted = node.switchInfo().copy();
      wanted.set(SwitchInfo.MULTICAST_TOP, top).set(SwitchInfo.PORT_STATE_CHANGE, 0);
      isTopKnown = false;
      smp.set(node.route(), Attribute.SWITCH_INFO, 0, wanted, this::onTopWritten, onFailure);
    }

    /** Copies only the top. A new PortStateChange must be left for a light sweep to find. */
    private void onTopWritten(Struct answer) {
      node.switchInfo().copyField(SwitchInfo.MULTICAST_TOP, answer);
      isTopKnown = true;
      isCurrent = true;
    }
  }
}
