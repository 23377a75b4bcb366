package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads what the switches on every way to a LID hold for it: one block of the LFT and, where
 * adaptive routing is on, one of each of its two tables.
 */
final class WayReader {
  /** What one switch holds for a LID. */
  static final class Entry {
    static final Entry NONE = new Entry(Lft.NO_ROUTE, new byte[0], false);

    final int port;

    /** Empty if it follows the LFT. */
    final byte[] group;

    /** Whether any SL uses the group while the LFT's port works. */
    final boolean chooses;

    Entry(int port, byte[] group, boolean chooses) {
      this.port = port;
      this.group = group;
      this.chooses = chooses;
    }

    Stream<SubnetPort> exitsOf(SubnetNode node) {
      return (group.length == 0 ? IntStream.of(port) : LiveGroups.numbers(group))
          .filter(number -> number >= 1 && number <= node.portCount())
          .mapToObj(node::port);
    }
  }

  private final SmpClient smp;
  private final int lid;
  private final Runnable then;
  private final Map<SubnetNode, Entry> entries = new HashMap<>();
  private final Map<SubnetNode, SmpClient.Failure> failures = new HashMap<>();
  private int pending;

  WayReader(SmpClient smp, int lid, Runnable then) {
    this.smp = smp;
    this.lid = lid;
    this.then = then;
  }

  void start(SubnetPort from) {
    pending++;
    if (from.node().isSwitch()) {
      enter(from.node());
    } else {
      leave(from);
    }
    finish();
  }

  Entry entry(SubnetNode node) {
    return entries.getOrDefault(node, Entry.NONE);
  }

  /** The request that a node on the way did not answer, if there was one. */
  Optional<SmpClient.Failure> failure(SubnetNode node) {
    return Optional.ofNullable(failures.get(node));
  }

  boolean hasGroups() {
    return entries.values().stream().anyMatch(entry -> entry.group.length > 0);
  }

  static void readLft(
      SmpClient smp,
      SubnetNode node,
      int lid,
      IntConsumer onPort,
      Consumer<SmpClient.Failure> onFailure) {
    if (lid > node.switchInfo().get(SwitchInfo.LINEAR_TOP)) {
      onPort.accept(Lft.NO_ROUTE);
      return;
    }
    smp.get(
        node.route(),
        Attribute.LINEAR_FORWARDING_TABLE,
        lid / Lft.BLOCK_LIDS,
        block -> onPort.accept((int) block.get(TableBlocks.OUTPUT_PORTS, lid % Lft.BLOCK_LIDS)),
        onFailure);
  }

  /** A switch that refuses the first Get is a real one, and has no groups of ours. */
  private void askIfAdaptive(SubnetNode node, int port) {
    Entry plain = new Entry(port, Entry.NONE.group, false);
    smp.get(
        node.route(),
        Attribute.PORT_GROUP_INFO,
        0,
        info -> {
          SwitchGroups held = SwitchGroups.of(info);
          if (held.isEnabled()) {
            readGroup(node, port, held);
          } else {
            goOn(node, plain);
          }
        },
        failure -> {
          if (failure.isSilence()) {
            fail(node, failure);
          } else {
            goOn(node, plain);
          }
        });
  }

  private void readGroup(SubnetNode node, int port, SwitchGroups held) {
    Consumer<SmpClient.Failure> onFailure = failure -> fail(node, failure);
    int lidBlock = lid / PortGroups.GROUP_OF_LID.length();
    smp.get(
        node.route(),
        Attribute.LID_GROUP_TABLE,
        lidBlock,
        lids -> {
          held.groups().storeLidBlock(lidBlock, lids);
          int block = held.groups().groupOf(lid) / PortGroups.BLOCK_GROUPS;
          smp.get(
              node.route(),
              Attribute.PORT_GROUP_TABLE,
              block,
              masks -> {
                held.groups().storeGroupBlock(block, masks, node.portCount());
                goOn(node, new Entry(port, held.groups().choices(lid, port), held.levels() != 0));
              },
              onFailure);
        },
        onFailure);
  }

  private void enter(SubnetNode node) {
    if (node.isSwitch() && entries.putIfAbsent(node, Entry.NONE) == null) {
      pending++;
      readLft(smp, node, lid, port -> askIfAdaptive(node, port), failure -> fail(node, failure));
    }
  }

  private void goOn(SubnetNode node, Entry entry) {
    entries.put(node, entry);
    entry.exitsOf(node).forEach(this::leave);
    finish();
  }

  private void leave(SubnetPort exit) {
    SubnetPort entry = exit.peer();
    if (entry == null || !exit.isActive()) {
      return;
    }
    if (entry.hasBeenRead()) {
      enter(entry.node());
      return;
    }
    pending++;
    smp.get(
        entry.route(),
        Attribute.PORT_INFO,
        entry.modifier(),
        info -> {
          entry.update(info);
          enter(entry.node());
          finish();
        },
        failure -> fail(entry.node(), failure));
  }

  private void fail(SubnetNode node, SmpClient.Failure failure) {
    failures.putIfAbsent(node, failure);
    finish();
  }

  private void finish() {
    if (--pending == 0) {
      then.run();
    }
  }
}
