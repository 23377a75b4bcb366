package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.LinearTableRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.Lft;
import java.util.List;
import java.util.stream.IntStream;

/** Serves LFTRecords from the tables that the manager wrote. */
final class LinearTableService implements Service {
  private static final int BLOCK_LIDS = Lft.BLOCK_LIDS;

  @Override
  public RecordType type() {
    return LinearTableRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    List<SubnetPort> switches =
        view.endPorts(query, LinearTableRecord.LID).filter(port -> port.node().isSwitch()).toList();
    if (reply.hasRoomFor(
        switches.stream().mapToLong(port -> blocks(query, view, port).count()).sum())) {
      reply.sendAll(
          switches.stream()
              .flatMap(
                  port -> blocks(query, view, port).mapToObj(block -> record(view, port, block))));
    } else {
      reply.refuse(SaStatus.NO_RESOURCES);
    }
  }

  private static IntStream blocks(Query query, SubnetView view, SubnetPort port) {
    return query.narrow(LinearTableRecord.BLOCK, 0, view.lft(port.node()).blocks());
  }

  private static Struct record(SubnetView view, SubnetPort port, int block) {
    Struct record = LinearTableRecord.TYPE.newRecord();
    LinearTableRecord.LID.set(record, port.lid());
    LinearTableRecord.BLOCK.set(record, block);
    view.lft(port.node()).copyBlock(block, LinearTableRecord.TABLE.in(record));
    return record;
  }
}
