package dev.weft.management.sa;

import static dev.weft.management.mad.sa.LinkRecord.FROM_LID;
import static dev.weft.management.mad.sa.LinkRecord.FROM_PORT;
import static dev.weft.management.mad.sa.LinkRecord.TO_LID;
import static dev.weft.management.mad.sa.LinkRecord.TO_PORT;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.LinkRecord;
import dev.weft.management.mad.sa.RecordType;
import java.util.Optional;
import java.util.stream.Stream;

/** Serves LinkRecords to those who may know of both ends. */
final class LinkService implements Service {
  @Override
  public RecordType type() {
    return LinkRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Stream<SubnetPort> exits =
        query.has(TO_LID) && !query.has(FROM_LID)
            ? linkedPorts(query, view, TO_LID, TO_PORT).map(SubnetPort::farEnd)
            : linkedPorts(query, view, FROM_LID, FROM_PORT);
    int toLid = query.get(TO_LID);
    reply.sendAll(
        exits
            .filter(
                exit ->
                    !query.has(TO_LID)
                        || view.portWithLid(toLid).equals(Optional.of(exit.farEnd().endPort())))
            .map(LinkService::record)
            .filter(record -> query.matchesExcept(type(), record, FROM_LID, TO_LID)));
  }

  private static Stream<SubnetPort> linkedPorts(
      Query query, SubnetView view, Component lid, Component number) {
    return view.ports(query, lid, number)
        .filter(port -> port.peer() != null && view.canTalk(query.requester(), port.farEnd()));
  }

  private static Struct record(SubnetPort exit) {
    Struct record = LinkRecord.TYPE.newRecord();
    FROM_LID.set(record, exit.lid());
    FROM_PORT.set(record, exit.number());
    TO_PORT.set(record, exit.farEnd().number());
    TO_LID.set(record, exit.farEnd().lid());
    return record;
  }
}
