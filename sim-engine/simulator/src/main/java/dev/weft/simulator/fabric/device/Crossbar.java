package dev.weft.simulator.fabric.device;

import static dev.weft.management.mad.smp.Lft.BLOCK_LIDS;
import static dev.weft.management.mad.smp.Lft.NO_ROUTE;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Lids;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;

/** A switch's SwitchInfo and its forwarding tables, which grow as they are written. */
public final class Crossbar {
  private final Struct info;
  private byte[] outputPorts = new byte[0];
  private int top;

  /** By the modifiers that address them. */
  private final Int2ObjectMap<Struct> multicastBlocks = new Int2ObjectOpenHashMap<>(0);

  Crossbar(Struct info) {
    this.info = info;
  }

  /** The switch's registers, in the layout of SwitchInfo. */
  public Struct info() {
    return info;
  }

  /** Acts on what has been written into {@link #info}. */
  public void followInfo() {
    top = info.get(SwitchInfo.LINEAR_TOP);
  }

  public int outputPort(int lid) {
    return lid <= top && lid < outputPorts.length ? outputPorts[lid] & 0xFF : NO_ROUTE;
  }

  public void readBlock(int block, Struct data) {
    if (block * BLOCK_LIDS < outputPorts.length) {
      data.copyFrom(outputPorts, block * BLOCK_LIDS);
    } else {
      data.fill(NO_ROUTE);
    }
  }

  public void writeBlock(int block, Struct data) {
    int oldLength = outputPorts.length;
    if (block * BLOCK_LIDS >= oldLength) {
      // Managers set the top first, so this is usually the only growth.
      int lastBlock = Math.max(block, info.get(SwitchInfo.LINEAR_TOP) / BLOCK_LIDS);
      outputPorts = Arrays.copyOf(outputPorts, (lastBlock + 1) * BLOCK_LIDS);
      Arrays.fill(outputPorts, oldLength, outputPorts.length, (byte) NO_ROUTE);
    }
    data.copyTo(outputPorts, block * BLOCK_LIDS);
  }

  /** The blocks of the multicast table that have been written, by their modifiers. */
  public Int2ObjectMap<Struct> multicastBlocks() {
    return multicastBlocks;
  }

  /** Whether packets for a multicast LID leave by a port. A top of 0 is no limit. */
  boolean replicates(int lid, int port) {
    int multicastTop = info.get(SwitchInfo.MULTICAST_TOP);
    int entry = lid - Lids.FIRST_MULTICAST;
    int perBlock = TableBlocks.PORT_MASKS.length();
    Struct block =
        multicastBlocks.get(
            TableBlocks.multicastModifier(entry / perBlock, port / TableBlocks.PORTS_PER_MASK));
    long mask = block == null ? 0 : block.get(TableBlocks.PORT_MASKS, entry % perBlock);
    boolean isInMask = (mask >>> (port % TableBlocks.PORTS_PER_MASK) & 1) != 0;
    return isInMask && (multicastTop == 0 || lid <= multicastTop);
  }

  void reset(Struct factoryInfo) {
    multicastBlocks.clear();
    info.copyFrom(factoryInfo);
    followInfo();
    outputPorts = new byte[0];
  }

  void notePortStateChange() {
    info.set(SwitchInfo.PORT_STATE_CHANGE, 1);
  }
}
