package dev.weft.management.sa;

import static dev.weft.management.mad.sa.LinkRecord.FROM_LID;
import static dev.weft.management.mad.sa.LinkRecord.FROM_PORT;
import static dev.weft.management.mad.sa.LinkRecord.TO_LID;
import static dev.weft.management.mad.sa.LinkRecord.TO_PORT;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.LinearTableRecord;
import dev.weft.management.mad.sa.LinkRecord;
import dev.weft.management.mad.sa.MftRecord;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.SwitchInfoRecord;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.multicast.MulticastRouter;
import dev.weft.management.multicast.MulticastTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Serves the records of what the last sweep found and wrote, but for the PortInfoRecord. */
record SweptRecords(MulticastRouter multicast) {

  static void nodes(SaQuery query, SubnetView view, SaReply reply) {
    boolean isAny = !query.has(NodeRecord.DESCRIPTION);
    String description =
        isAny ? "" : NodeDescription.read(NodeRecord.DESCRIPTION.in(query.template()));
    reply.sendAll(
        nodePorts(query, view)
            .filter(port -> isAny || port.node().description().equals(description))
            .map(SweptRecords::node)
            .filter(record -> query.matchesExcept(record, NodeRecord.LID, NodeRecord.DESCRIPTION)));
  }

  static void switchInfos(SaQuery query, SubnetView view, SaReply reply) {
    reply.sendAll(switches(query, view, SwitchInfoRecord.LID).map(SweptRecords::switchInfo));
  }

  /** A caller sees a link only if it may know of both ends. */
  static void links(SaQuery query, SubnetView view, SaReply reply) {
    Stream<SubnetPort> exits =
        query.has(TO_LID) && !query.has(FROM_LID)
            ? linkedPorts(query, view, TO_LID, TO_PORT).map(SubnetPort::farEnd)
            : linkedPorts(query, view, FROM_LID, FROM_PORT);
    Optional<SubnetPort> to = view.portWithLid(query.get(TO_LID));
    reply.sendAll(
        exits
            .filter(exit -> !query.has(TO_LID) || to.equals(Optional.of(exit.farEnd().endPort())))
            .map(SweptRecords::link)
            .filter(record -> query.matchesExcept(record, FROM_LID, TO_LID)));
  }

  static void lfts(SaQuery query, SubnetView view, SaReply reply) {
    List<SubnetPort> switches = switches(query, view, LinearTableRecord.LID).toList();
    Function<SubnetPort, IntStream> blocks =
        port -> query.narrow(LinearTableRecord.BLOCK, 0, view.lft(port.node()).blocks());
    if (reply.hasRoomFor(switches.stream().map(blocks).mapToLong(IntStream::count).sum())) {
      reply.sendAll(
          switches.stream()
              .flatMap(port -> blocks.apply(port).mapToObj(block -> lftBlock(view, port, block))));
    } else {
      reply.refuse(SaStatus.NO_RESOURCES);
    }
  }

  /** Only the blocks that are in use. */
  void mfts(SaQuery query, SubnetView view, SaReply reply) {
    Set<SubnetPort> named = view.endPorts(query, MftRecord.LID).collect(Collectors.toSet());
    reply.sendAll(
        multicast.tables().stream()
            .filter(table -> named.contains(table.node().port(0)))
            .flatMap(table -> mftBlocks(query, table)));
  }

  private static Stream<SubnetPort> nodePorts(SaQuery query, SubnetView view) {
    if (query.has(NodeRecord.LID)) {
      return view.endPorts(query, NodeRecord.LID);
    }
    Stream<SubnetPort> ports;
    if (query.has(NodeRecord.PORT_GUID)) {
      ports = view.portWithGuid(NodeRecord.PORT_GUID.getLong(query.template())).stream();
    } else if (query.has(NodeRecord.NODE_GUID)) {
      ports = view.portsOfNode(NodeRecord.NODE_GUID.getLong(query.template())).stream();
    } else {
      ports = view.endPorts().stream();
    }
    return ports.filter(port -> view.canTalk(query.requester(), port));
  }

  /** The NodeInfo is the one that a Get would read on arriving at this end port. */
  private static Struct node(SubnetPort port) {
    Struct record = NodeRecord.TYPE.newRecord(port.lid());
    Struct info = NodeRecord.INFO.in(record);
    info.copyFrom(port.node().info());
    info.set(NodeInfo.PORT_GUID, port.guid()).set(NodeInfo.ARRIVAL_PORT, port.number());
    NodeDescription.write(NodeRecord.DESCRIPTION.in(record), port.node().description());
    return record;
  }

  private static Stream<SubnetPort> switches(SaQuery query, SubnetView view, Component lid) {
    return view.endPorts(query, lid).filter(port -> port.node().isSwitch());
  }

  private static Struct switchInfo(SubnetPort port) {
    Struct record = SwitchInfoRecord.TYPE.newRecord(port.lid());
    SwitchInfoRecord.INFO.in(record).copyFrom(port.node().switchInfo());
    return record;
  }

  private static Stream<SubnetPort> linkedPorts(
      SaQuery query, SubnetView view, Component lid, Component number) {
    return view.ports(query, lid, number)
        .filter(port -> port.peer() != null && view.canTalk(query.requester(), port.farEnd()));
  }

  private static Struct link(SubnetPort exit) {
    SubnetPort entry = exit.farEnd();
    return LinkRecord.TYPE.newRecord(exit.lid(), exit.number(), entry.number(), entry.lid());
  }

  private static Struct lftBlock(SubnetView view, SubnetPort port, int block) {
    Struct record = LinearTableRecord.TYPE.newRecord(port.lid(), block);
    view.lft(port.node()).copyBlock(block, LinearTableRecord.TABLE.in(record));
    return record;
  }

  private static Stream<Struct> mftBlocks(SaQuery query, MulticastTable table) {
    int[] positions = query.narrow(MftRecord.POSITION, 0, table.positions()).toArray();
    return query
        .narrow(MftRecord.BLOCK, 0, table.blocksInUse())
        .boxed()
        .flatMap(block -> IntStream.of(positions).mapToObj(at -> mftBlock(table, block, at)));
  }

  private static Struct mftBlock(MulticastTable table, int block, int position) {
    Struct record = MftRecord.TYPE.newRecord(table.node().port(0).lid(), position, block);
    MftRecord.TABLE.in(record).copyFrom(table.block(block, position));
    return record;
  }
}
