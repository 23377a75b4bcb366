package dev.weft.management.sm;

import static dev.weft.management.mad.smp.Lft.BLOCK_LIDS;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Lids;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the blocks of one switch's forwarding table that must change. It has one SMP in flight at
 * a time, which no agent drops. Blocks in use whose contents we do not know are read first.
 */
final class TableWriter {
  /** 4.096 µs × 2^18, about a second: how long a packet may stay in the switch. */
  private static final int PACKET_LIFE = 18;

  private static final List<Field> SETTINGS =
      List.of(SwitchInfo.LINEAR_TOP, SwitchInfo.LIFE_TIME, SwitchInfo.MULTICAST_TOP);

  private final SweepContext sweep;
  private final SubnetNode node;
  private final Lft table;
  private final MasterState tenure;
  private final @Nullable Lft known;
  private final int blocksInUse;
  private final Struct blockData = new Struct(Smp.DATA_BYTES);

  // Made once, as there can be millions of blocks.
  private final Consumer<Struct> onWritten = this::nextBlock;
  private final Consumer<SmpClient.Failure> onFailure = this::giveUp;

  private int block = -1;
  private int blocksSent;
  private boolean hasFailed;

  TableWriter(SweepContext sweep, SubnetNode node, Lft table, MasterState tenure) {
    this.sweep = sweep;
    this.node = node;
    this.table = table;
    this.tenure = tenure;
    known = tenure.tableOf(node).orElse(null);
    int top = node.switchInfo().get(SwitchInfo.LINEAR_TOP);
    blocksInUse = top == 0 ? 0 : top / BLOCK_LIDS + 1;
  }

  /** Writing back a PortStateChange that discovery saw clears it. */
  void start(int topLid) {
    Struct held = node.switchInfo();
    Struct wanted =
        held.copy().set(SwitchInfo.LINEAR_TOP, topLid).set(SwitchInfo.LIFE_TIME, PACKET_LIFE);
    if (Capability.MULTICAST_TOP.isIn(node.port(0).info())
        && held.get(SwitchInfo.MULTICAST_TOP) == 0) {
      wanted.set(SwitchInfo.MULTICAST_TOP, Lids.FIRST_MULTICAST - 1);
    }
    if (held.has(SwitchInfo.PORT_STATE_CHANGE, 1) || !held.hasSameBytesAs(wanted)) {
      sweep.ifRehearsing(rehearsal -> rehearsal.pretend(node, SETTINGS, wanted, held));
      sweep.set(node.port(0), Attribute.SWITCH_INFO, 0, wanted, this::onSwitchInfo, onFailure);
    } else {
      nextBlock(held);
    }
  }

  int blocksSent() {
    return blocksSent;
  }

  void ifComplete(BiConsumer<Long, Lft> guidAndTable) {
    if (!hasFailed) {
      guidAndTable.accept(node.guid(), table);
    }
  }

  /** A flag in the answer is news, which the next look at the switch must not take for old. */
  private void onSwitchInfo(Struct switchInfo) {
    if (node.switchInfo().has(SwitchInfo.PORT_STATE_CHANGE, 1)) {
      tenure.verifyLater(node);
    }
    node.switchInfo().copyFrom(switchInfo);
    node.switchInfo().set(SwitchInfo.PORT_STATE_CHANGE, 0);
    nextBlock(switchInfo);
  }

  private void nextBlock(Struct unusedAnswer) {
    block = known == null ? block + 1 : table.nextBlockNotIn(known, block + 1);
    if (block >= table.blocks()) {
      return;
    }
    table.copyBlock(block, blockData);
    if (known == null && block < blocksInUse) {
      sweep
          .smp()
          .get(node.route(), Attribute.LINEAR_FORWARDING_TABLE, block, this::compare, onFailure);
      return;
    }
    if (sweep.rehearsal() != null) {
      pretend(knownBlock());
    }
    write();
  }

  /** Beyond its top a switch has no route. */
  private Struct knownBlock() {
    Struct held = new Struct(Smp.DATA_BYTES);
    (known == null ? Lft.EMPTY : known).copyBlock(block, held);
    return held;
  }

  private void compare(Struct held) {
    if (held.hasSameBytesAs(blockData)) {
      nextBlock(held);
    } else {
      pretend(held);
      write();
    }
  }

  private void pretend(Struct held) {
    sweep.ifRehearsing(
        rehearsal ->
            IntStream.range(0, BLOCK_LIDS)
                .filter(
                    i ->
                        held.get(TableBlocks.OUTPUT_PORTS, i)
                            != blockData.get(TableBlocks.OUTPUT_PORTS, i))
                .forEach(i -> rehearsal.pretendRoute(node)));
  }

  private void write() {
    blocksSent++;
    sweep.set(
        node.port(0), Attribute.LINEAR_FORWARDING_TABLE, block, blockData, onWritten, onFailure);
  }

  private void giveUp(SmpClient.Failure failure) {
    hasFailed = true;
    sweep.report(node, "its forwarding table is incomplete: " + failure, failure.request());
  }
}
