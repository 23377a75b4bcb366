package dev.weft.management.sm;

import static dev.weft.management.mad.smp.Lft.BLOCK_LIDS;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.routing.RouteHistory;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the blocks of one switch's forwarding table that must change. It has one SMP in flight at
 * a time, which no agent drops. Blocks in use whose contents we do not know are read first.
 */
final class LftWriter {
  /** 4.096 µs × 2^18, about a second: how long a packet may stay in the switch. */
  private static final int PACKET_LIFE = 18;

  private static final List<Field> SETTINGS =
      List.of(SwitchInfo.LINEAR_TOP, SwitchInfo.LIFE_TIME, SwitchInfo.MULTICAST_TOP);

  private final SweepContext sweep;
  private final SubnetNode node;
  private final Lft table;

  private final @Nullable Lft known;
  private final int blocksInUse;
  private final Struct wantedBlock = new Struct(Smp.DATA_BYTES);
  private final Struct heldBlock = new Struct(Smp.DATA_BYTES);

  // Made once, as there can be millions of blocks.
  private final Consumer<Struct> onWritten = this::nextBlock;
  private final Consumer<SmpClient.Failure> onFailure = this::giveUp;

  private int block = -1;
  private int blocksSent;
  private boolean hasFailed;

  private LftWriter(SweepContext sweep, SubnetNode node, Lft table) {
    this.sweep = sweep;
    this.node = node;
    this.table = table;

    known = sweep.master().tableOf(node).orElse(null);
    int top = node.switchInfo().get(SwitchInfo.LINEAR_TOP);
    blocksInUse = top == 0 ? 0 : top / BLOCK_LIDS + 1;
  }

  /** The stage that writes all LFTs. {@code then} gets the number of blocks sent. */
  static void writeAll(
      SweepContext sweep,
      RouteHistory history,
      RoutingPlan tables,
      int topLid,
      Consumer<Integer> then) {
    List<LftWriter> writers = new ArrayList<>();
    for (SubnetNode node : sweep.subnet().switches()) {
      writers.add(new LftWriter(sweep, node, tables.lft(writers.size())));
    }
    sweep.forEach(
        "Writing tables",
        writers,
        writer -> writer.start(topLid),
        () -> {
          Map<Long, Lft> complete = new HashMap<>();
          writers.stream()
              .filter(writer -> !writer.hasFailed)
              .forEach(writer -> complete.put(writer.node.guid(), writer.table));
          sweep.master().remember(sweep.subnet(), history, complete);
          then.accept(writers.stream().mapToInt(writer -> writer.blocksSent).sum());
        });
  }

  /** Writing back a PortStateChange that discovery saw clears it. */
  private void start(int topLid) {
    Struct held = node.switchInfo();
    Struct wanted =
        held.copy().set(SwitchInfo.LINEAR_TOP, topLid).set(SwitchInfo.LIFE_TIME, PACKET_LIFE);
    if (Capability.MULTICAST_TOP.isIn(node.port(0).info())
        && held.get(SwitchInfo.MULTICAST_TOP) == 0) {
      wanted.set(SwitchInfo.MULTICAST_TOP, Lids.FIRST_MULTICAST - 1);
    }
    if (held.has(SwitchInfo.PORT_STATE_CHANGE, 1) || !held.hasSameBytesAs(wanted)) {
      sweep.setFields(
          node.port(0), Attribute.SWITCH_INFO, SETTINGS, wanted, this::onSwitchInfo, onFailure);
    } else {
      nextBlock(held);
    }
  }

  /** A PortStateChange in the answer is new. Our copy omits it, so a light sweep will notice. */
  private void onSwitchInfo(Struct switchInfo) {
    if (node.switchInfo().has(SwitchInfo.PORT_STATE_CHANGE, 1)) {
      sweep.master().verifyLater(node);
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
    table.copyBlock(block, wantedBlock);
    if (known == null && block < blocksInUse) {
      sweep
          .smp()
          .get(node.route(), Attribute.LINEAR_FORWARDING_TABLE, block, this::compare, onFailure);
    } else {
      // Only a dry run looks at what the block held.
      if (sweep.dryRun() != null) {
        (known == null ? Lft.EMPTY : known).copyBlock(block, heldBlock);
      }
      write(heldBlock);
    }
  }

  private void compare(Struct held) {
    if (held.hasSameBytesAs(wantedBlock)) {
      nextBlock(held);
    } else {
      write(held);
    }
  }

  private void write(Struct held) {
    blocksSent++;
    DryRun.BlockChange change = new DryRun.BlockChange(block, held, wantedBlock);
    sweep.setBlock(
        node.port(0), Attribute.LINEAR_FORWARDING_TABLE, block, change, onWritten, onFailure);
  }

  private void giveUp(SmpClient.Failure failure) {
    hasFailed = true;
    sweep.master().suspect(node.port(0));
    Problem problem = Problem.at(node, "its forwarding table is incomplete: " + failure);
    sweep.problems().accept(problem.until(failure.request()));
  }
}
