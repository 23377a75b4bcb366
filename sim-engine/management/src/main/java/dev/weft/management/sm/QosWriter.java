package dev.weft.management.sm;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Column;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.qos.ArbitrationEntry;
import dev.weft.management.qos.PortTables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Gives one port its arbitration tables and SL-to-VL maps, an SMP at a time. */
final class QosWriter {
  /** Which blocks are read first. Of a port that is in use, only those that differ are written. */
  enum ReadFirst {
    /** Of a port in use, the map from one input stands for all that one Set would write. */
    SAMPLES,
    /** All blocks of a port that is in use. A port in Init is just written. */
    PORTS_IN_USE,
    /** All blocks of any port. */
    EVERYTHING
  }

  /**
   * Some entries of an attribute, and what they are to hold.
   *
   * @param setModifier may stand for more than {@code modifier} does
   */
  private record Block(
      Attribute attribute,
      int modifier,
      int setModifier,
      Column column,
      int entries,
      Struct wanted) {}

  private final SweepContext sweep;
  private final SubnetPort port;
  private final Runnable onDone;
  private final boolean isInUse;
  private final ReadFirst readFirst;
  private final Deque<Block> blocks = new ArrayDeque<>();

  /** {@code onDone} runs once the port holds it all, so not after a failure. */
  QosWriter(
      SweepContext sweep,
      SubnetPort port,
      PortTables tables,
      ReadFirst readFirst,
      Runnable onDone) {
    this.readFirst = readFirst;
    this.sweep = sweep;
    this.port = port;
    this.onDone = onDone;
    isInUse = port.state() != PortState.INIT;
    PortTables.Room room = PortTables.Room.of(port.info());
    addTable(TableBlocks.LOW_PRIORITY_BLOCK, tables.low(), room.lowTurns());
    addTable(TableBlocks.HIGH_PRIORITY_BLOCK, tables.high(), room.highTurns());
    if (Capability.SL_MAPPING.isIn(port.endPort().info())) {
      addMaps(new Struct(Smp.DATA_BYTES).set(TableBlocks.LANE_MAP, 0, tables.laneMap()));
    }
  }

  void start() {
    Block block = blocks.poll();
    if (block == null) {
      onDone.run();
    } else if (isInUse || readFirst == ReadFirst.EVERYTHING) {
      Consumer<Struct> onValue = held -> compare(block, held);
      sweep.smp().get(port.route(), block.attribute, block.modifier, onValue, this::giveUp);
    } else {
      write(block, block.wanted);
    }
  }

  private void addTable(int firstBlock, List<ArbitrationEntry> turns, int capacity) {
    int length = TableBlocks.TURNS.length();
    for (int from = 0; from < capacity; from += length) {
      Struct data = new Struct(Smp.DATA_BYTES);
      for (int i = 0; i < Math.min(length, turns.size() - from); i++) {
        ArbitrationEntry turn = turns.get(from + i);
        data.set(TableBlocks.ARBITRATION_VLS, i, turn.lane())
            .set(TableBlocks.ARBITRATION_WEIGHTS, i, turn.weight());
      }
      int modifier = ((firstBlock + from / length) << Short.SIZE) | switchPort();
      int entries = Math.min(length, capacity - from);
      Attribute table = Attribute.VL_ARBITRATION_TABLE;
      blocks.add(new Block(table, modifier, modifier, TableBlocks.TURNS, entries, data));
    }
  }

  /** From every input, cabled or not, so that a new link changes nothing at the other ports. */
  private void addMaps(Struct data) {
    SubnetNode node = port.node();
    boolean isOptimized =
        node.isSwitch() && node.switchInfo().has(SwitchInfo.OPTIMIZED_SL_TO_VL, 1);
    for (int input = 0; input <= (node.isSwitch() ? node.portCount() : 0); input++) {
      int modifier = (input << Byte.SIZE) | switchPort();
      int forSet = isOptimized ? TableBlocks.ALL_INPUTS | port.number() : modifier;
      blocks.add(
          new Block(Attribute.SL_TO_VL_TABLE, modifier, forSet, TableBlocks.LANE_MAP, 1, data));
    }
  }

  /** Entries beyond the table's capacity may hold anything. */
  private void compare(Block block, Struct answer) {
    Struct held = block.wanted.copy();
    for (int i = 0; i < block.entries; i++) {
      held.set(block.column, i, answer.get(block.column, i));
    }
    if (!isInUse || !held.hasSameBytesAs(block.wanted)) {
      write(block, held);
    } else if (readFirst == ReadFirst.SAMPLES) {
      startAfter(block);
    } else {
      start();
    }
  }

  private void write(Block block, Struct held) {
    DryRun.BlockChange change = new DryRun.BlockChange(block.modifier, held, block.wanted);
    sweep.setBlock(
        port,
        block.attribute,
        block.setModifier,
        change,
        answer -> startAfter(block),
        this::giveUp);
  }

  /** One Set may have done for the blocks that follow it. */
  private void startAfter(Block written) {
    blocks.removeIf(
        block -> block.attribute == written.attribute && block.setModifier == written.setModifier);
    start();
  }

  private void giveUp(SmpClient.Failure failure) {
    sweep.reportFailure(port, "its QoS tables may be wrong: " + failure, failure.request());
  }

  private int switchPort() {
    return port.node().isSwitch() ? port.number() : 0;
  }
}
