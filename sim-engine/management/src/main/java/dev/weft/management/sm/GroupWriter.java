package dev.weft.management.sm;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortGroupInfo;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.routing.GroupNumbering;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Reads and writes the switches' tables for adaptive routing in one sweep. Each switch has one SMP
 * in flight, and gets no more once one has failed.
 */
final class GroupWriter {
  private record Write(Attribute attribute, int modifier, Supplier<Struct> data) {}

  private final SweepContext sweep;
  private final List<SubnetNode> switches;
  private final GroupMemory memory;
  private int blocksSent;

  GroupWriter(SweepContext sweep) {
    this.sweep = sweep;
    switches = sweep.subnet().switches();
    memory = sweep.master().groups();
  }

  int blocksSent() {
    return blocksSent;
  }

  /** What a switch holds, if that is known and it uses it. */
  Optional<PortGroups> inUse(SubnetNode node) {
    return memory.of(node).filter(SwitchGroups::isEnabled).map(SwitchGroups::groups);
  }

  /** Reads the tables that we do not know. */
  void readAll(Runnable then) {
    sweep.forEach(
        "Reading port groups",
        switches.stream().filter(node -> memory.of(node).isEmpty()).toList(),
        node ->
            SwitchGroups.read(
                sweep.smp(),
                node,
                held -> memory.remember(node, held),
                failure -> giveUp(node, failure)),
        then);
  }

  /**
   * For a manager whose routes are static: asks the switches that may have had another whether they
   * use groups.
   */
  void findLeftovers(Runnable then) {
    List<SubnetNode> unknown = switches.stream().filter(memory::mayHaveLeftovers).toList();
    if (unknown.isEmpty()) {
      then.run();
      return;
    }
    sweep.forEach(
        "Looking for port groups",
        unknown,
        node ->
            sweep
                .smp()
                .get(
                    node.route(),
                    Attribute.PORT_GROUP_INFO,
                    0,
                    info -> {
                      if (!info.has(PortGroupInfo.ENABLED, 1)
                          && info.get(PortGroupInfo.GROUP_TOP) == 0) {
                        memory.noteBlank(node);
                      } else {
                        memory.remember(node, SwitchGroups.of(info));
                      }
                    },
                    failure -> {
                      if (failure.isSilence()) {
                        giveUp(node, failure);
                      } else {
                        memory.noteBlank(node);
                      }
                    }),
        then);
  }

  /** Has every switch follow its LFT alone. */
  void disableAll(Runnable then) {
    changeAll((sw, held) -> new SwitchGroups(false, held.levels(), held.groups()), then);
  }

  /** Changes the groups of the switches that use theirs. {@code groups} are by switch. */
  void narrowAll(List<PortGroups> groups, Runnable then) {
    changeAll(
        (sw, held) ->
            held.isEnabled() && hasLft(sw)
                ? new SwitchGroups(true, held.levels(), groups.get(sw))
                : held,
        then);
  }

  /** Groups suit only the LFT that they were made for, so a switch without that uses none. */
  void enableAll(List<PortGroups> groups, Runnable then) {
    int levels = sweep.settings().adaptiveLevels();
    changeAll(
        (sw, held) ->
            new SwitchGroups(hasLft(sw), levels, hasLft(sw) ? groups.get(sw) : held.groups()),
        then);
  }

  private boolean hasLft(int sw) {
    return sweep.master().tableOf(switches.get(sw)).isPresent();
  }

  private void changeAll(BiFunction<Integer, SwitchGroups, SwitchGroups> change, Runnable then) {
    sweep.forEach(
        "Writing port groups",
        IntStream.range(0, switches.size()).boxed().toList(),
        sw ->
            memory
                .of(switches.get(sw))
                .ifPresent(held -> change(switches.get(sw), held, change.apply(sw, held))),
        then);
  }

  private void change(SubnetNode node, SwitchGroups held, SwitchGroups wanted) {
    List<Write> writes = new ArrayList<>();
    PortGroups groups = held.groups();
    for (PortGroups step : GroupNumbering.steps(groups, wanted.groups())) {
      addBlocks(writes, groups, step);
      groups = step;
    }
    if (!held.info().hasSameBytesAs(wanted.info())) {
      writes.add(new Write(Attribute.PORT_GROUP_INFO, 0, wanted::info));
    }
    // It is forgotten until all is written, since a Set that goes unanswered may have been applied.
    memory.forget(node);
    send(node, writes.iterator(), new SwitchGroups(wanted.isEnabled(), wanted.levels(), groups));
  }

  private static void addBlocks(List<Write> writes, PortGroups held, PortGroups wanted) {
    IntStream.range(0, wanted.groupBlocks())
        .filter(block -> !held.groupBlock(block).hasSameBytesAs(wanted.groupBlock(block)))
        .forEach(
            block ->
                writes.add(
                    new Write(Attribute.PORT_GROUP_TABLE, block, () -> wanted.groupBlock(block))));
    IntStream.range(0, PortGroups.lidBlocks(Math.max(held.topLid(), wanted.topLid())))
        .filter(block -> !held.hasSameLidBlock(wanted, block))
        .forEach(
            block ->
                writes.add(
                    new Write(Attribute.LID_GROUP_TABLE, block, () -> wanted.lidBlock(block))));
  }

  private void send(SubnetNode node, Iterator<Write> writes, SwitchGroups result) {
    if (!writes.hasNext()) {
      memory.remember(node, result);
      return;
    }
    Write write = writes.next();
    blocksSent += write.attribute == Attribute.PORT_GROUP_INFO ? 0 : 1;
    sweep
        .smp()
        .set(
            node.route(),
            write.attribute,
            write.modifier,
            write.data.get(),
            answer -> send(node, writes, result),
            failure -> giveUp(node, failure));
  }

  private void giveUp(SubnetNode node, SmpClient.Failure failure) {
    sweep.master().suspect(node.port(0));
    sweep
        .problems()
        .accept(
            Problem.at(node, "its port groups are incomplete: " + failure)
                .until(failure.request()));
  }
}
