package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import java.util.stream.Stream;

/** Serves NodeRecords. */
final class NodeService implements Service {
  @Override
  public RecordType type() {
    return NodeRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    String description = NodeDescription.read(NodeRecord.DESCRIPTION.in(query.template()));
    reply.sendAll(
        candidates(query, view)
            .filter(
                port ->
                    !query.has(NodeRecord.DESCRIPTION)
                        || port.node().description().equals(description))
            .map(NodeService::record)
            .filter(
                record ->
                    query.matchesExcept(type(), record, NodeRecord.LID, NodeRecord.DESCRIPTION)));
  }

  private static Stream<SubnetPort> candidates(Query query, SubnetView view) {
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
  private static Struct record(SubnetPort port) {
    Struct record = NodeRecord.TYPE.newRecord();
    NodeRecord.LID.set(record, port.lid());
    Struct info = NodeRecord.INFO.in(record);
    info.copyFrom(port.node().info());
    info.set(NodeInfo.PORT_GUID, port.guid()).set(NodeInfo.ARRIVAL_PORT, port.number());
    NodeDescription.write(NodeRecord.DESCRIPTION.in(record), port.node().description());
    return record;
  }
}
