package dev.weft.management.sa;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Lids;
import java.util.function.Consumer;

/**
 * Brings one switch's multicast table up to date, one SMP at a time. The top is set last, so that
 * it never uncovers a block that has not been written.
 */
final class MulticastDownload {
  private final SmpClient smp;
  private final MulticastTable table;
  private final SubnetNode node;
  private final int blocks;

  private final Consumer<SmpClient.Failure> onFailure;
  private int next;

  /** A switch without a top gets every block up to the highest LID that has had members. */
  MulticastDownload(
      SmpClient smp, MulticastTable table, int highestLid, Consumer<SmpClient.Failure> onFailure) {

    this.smp = smp;
    this.table = table;

    this.onFailure = onFailure;
    node = table.node();
    int lastLid = Lids.FIRST_MULTICAST + MulticastTable.capacity(node) - 1;
    blocks =
        table.hasTop()
            ? table.blocksInUse()
            : MulticastTable.blocksUpTo(Math.min(highestLid, lastLid));
  }

  void proceed() {

    for (; next < blocks * table.positions(); next++) {
      int block = next / table.positions();
      int position = next % table.positions();
      int modifier = TableBlocks.multicastModifier(block, position);
      Struct wanted = table.block(block, position);
      Struct held = table.held().get(modifier);
      if (held == null && isInForce(block)) {
        read(modifier);
        return;
      }
      if (held == null || !held.hasSameBytesAs(wanted)) {
        write(modifier, wanted);
        return;
      }
    }
    if (table.needsNewTop()) {
      writeTop();
    } else {
      table.markCurrent();
    }
  }

  /** Such a block is often right already, and so is read first. */
  private boolean isInForce(int block) {
    return !table.hasTop()
        || block < MulticastTable.blocksUpTo(node.switchInfo().get(SwitchInfo.MULTICAST_TOP));
  }

  private void read(int modifier) {
    smp.get(
        node.route(),
        Attribute.MULTICAST_FORWARDING_TABLE,
        modifier,
        data -> learn(modifier, data.copy()),
        onFailure);
  }

  /** A Set that goes unanswered may still have been applied. */
  private void write(int modifier, Struct wanted) {
    table.held().remove(modifier);
    smp.set(
        node.route(),
        Attribute.MULTICAST_FORWARDING_TABLE,
        modifier,
        wanted,
        answer -> learn(modifier, wanted),
        onFailure);
  }

  private void learn(int modifier, Struct data) {
    table.held().put(modifier, data);
    proceed();
  }

  /** The rest of SwitchInfo is as the last sweep left it, since none runs meanwhile. */
  private void writeTop() {
    Struct wanted =
        node.switchInfo()
            .copy()
            .set(SwitchInfo.MULTICAST_TOP, table.wantedTop())
            .set(SwitchInfo.PORT_STATE_CHANGE, 0);
    table.setTopKnown(false);
    smp.set(
        node.route(),
        Attribute.SWITCH_INFO,
        0,
        wanted,
        answer -> {
          // A PortStateChange in the answer is news, which the manager must not take for old.
          node.switchInfo().set(SwitchInfo.MULTICAST_TOP, answer.get(SwitchInfo.MULTICAST_TOP));
          table.setTopKnown(true);
          table.markCurrent();
        },
        onFailure);
  }
}
