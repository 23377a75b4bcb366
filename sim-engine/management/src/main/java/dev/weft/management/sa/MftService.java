package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.MftRecord;
import dev.weft.management.mad.sa.RecordType;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Serves MFTRecords: the blocks of the switches' multicast tables that are in use. */
record MftService(MulticastRouter router) implements Service {
  @Override
  public RecordType type() {
    return MftRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Set<SubnetPort> named = view.endPorts(query, MftRecord.LID).collect(Collectors.toSet());
    reply.sendAll(
        router.tables().stream()
            .filter(table -> named.contains(table.node().port(0)))
            .flatMap(table -> records(query, table)));
  }

  private static Stream<Struct> records(Query query, MulticastTable table) {
    return query
        .narrow(MftRecord.BLOCK, 0, table.blocksInUse())
        .boxed()
        .flatMap(
            block ->
                query
                    .narrow(MftRecord.POSITION, 0, table.positions())
                    .mapToObj(position -> record(table, block, position)));
  }

  private static Struct record(MulticastTable table, int block, int position) {
    Struct record = MftRecord.TYPE.newRecord();
    MftRecord.LID.set(record, table.node().port(0).lid());
    MftRecord.BLOCK.set(record, block);
    MftRecord.POSITION.set(record, position);
    MftRecord.TABLE.in(record).copyFrom(table.block(block, position));
    return record;
  }
}
