package dev.weft.management.sm;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortGroups;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Writes what must change of one switch's tables for adaptive routing, with one SMP in flight: the
 * new groups, then the LIDs' groups, and last whether it uses them. Tables that we do not know are
 * read first.
 */
final class GroupWriter {
  private record Write(Attribute attribute, int modifier, Struct data) {}

  private final SweepContext sweep;
  private final SubnetNode node;

  private GroupWriter(SweepContext sweep, SubnetNode node) {
    this.sweep = sweep;
    this.node = node;
  }

  /** {@code groups} are in the order of the subnet's switches. */
  static void writeAll(SweepContext sweep, List<PortGroups> groups, int topLid, Runnable then) {
    List<SubnetNode> switches = sweep.subnet().switches();
    int levels = sweep.settings().adaptiveLevels();
    sweep.forEach(
        "Writing port groups",
        IntStream.range(0, switches.size()).boxed().toList(),
        sw ->
            new GroupWriter(sweep, switches.get(sw))
                .change(
                    topLid,
                    held ->
                        new SwitchGroups(true, levels, groups.get(sw).numberedLike(held.groups()))),
        then);
  }

  /** Has every switch follow its LFT alone. */
  static void disableAll(SweepContext sweep, Runnable then) {
    sweep.forEach(
        "Suspending port groups",
        sweep.subnet().switches(),
        node ->
            new GroupWriter(sweep, node)
                .change(0, held -> new SwitchGroups(false, held.levels(), held.groups())),
        then);
  }

  private void change(int topLid, UnaryOperator<SwitchGroups> change) {
    Consumer<SwitchGroups> start =
        held -> {
          SwitchGroups wanted = change.apply(held);
          send(differences(held, wanted, topLid).iterator(), wanted);
        };
    // It is forgotten until all is written, since a Set that goes unanswered may have been applied.
    Optional.ofNullable(sweep.master().groups().remove(node.guid()))
        .ifPresentOrElse(start, () -> SwitchGroups.read(sweep.smp(), node, start, this::giveUp));
  }

  private static List<Write> differences(SwitchGroups held, SwitchGroups wanted, int topLid) {
    List<Write> writes = new ArrayList<>();
    addBlocks(
        writes,
        Attribute.PORT_GROUP_TABLE,
        wanted.groups().groupBlocks(),
        held.groups()::groupBlock,
        wanted.groups()::groupBlock);
    addBlocks(
        writes,
        Attribute.LID_GROUP_TABLE,
        PortGroups.lidBlocks(topLid),
        held.groups()::lidBlock,
        wanted.groups()::lidBlock);
    addBlocks(writes, Attribute.PORT_GROUP_INFO, 1, only -> held.info(), only -> wanted.info());
    return writes;
  }

  private static void addBlocks(
      List<Write> writes,
      Attribute attribute,
      int blocks,
      IntFunction<Struct> held,
      IntFunction<Struct> wanted) {
    for (int block = 0; block < blocks; block++) {
      Struct data = wanted.apply(block);
      if (!data.hasSameBytesAs(held.apply(block))) {
        writes.add(new Write(attribute, block, data));
      }
    }
  }

  private void send(Iterator<Write> writes, SwitchGroups wanted) {
    if (!writes.hasNext()) {
      sweep.master().groups().put(node.guid(), wanted);
      return;
    }
    Write write = writes.next();
    sweep
        .smp()
        .set(
            node.route(),
            write.attribute,
            write.modifier,
            write.data,
            answer -> send(writes, wanted),
            this::giveUp);
  }

  private void giveUp(SmpClient.Failure failure) {
    sweep.master().suspect(node.port(0));
    sweep
        .problems()
        .accept(
            Problem.at(node, "its port groups are incomplete: " + failure)
                .until(failure.request()));
  }
}
