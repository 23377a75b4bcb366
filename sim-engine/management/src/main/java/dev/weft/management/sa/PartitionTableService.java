package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.PartitionTableRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.stream.Stream;

/** Serves P_KeyTableRecords, to trusted callers only. */
record PartitionTableService(LiveReader reader) implements Service {
  @Override
  public RecordType type() {
    return PartitionTableRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    if (!query.isTrusted()) {
      reply.refuse(SaStatus.INVALID_REQUEST);
      return;
    }
    Stream<LiveReader.Read> reads =
        view.ports(query, PartitionTableRecord.LID, PartitionTableRecord.PORT)
            .flatMap(
                port ->
                    query
                        .narrow(PartitionTableRecord.BLOCK, 0, blocks(port))
                        .mapToObj(block -> read(port, block)));
    reader.answer(reads, reply);
  }

  private static int blocks(SubnetPort port) {
    return TableBlocks.P_KEYS.blocksFor(port.keyCapacity());
  }

  private static LiveReader.Read read(SubnetPort port, int block) {
    Struct record = PartitionTableRecord.TYPE.newRecord();
    PartitionTableRecord.LID.set(record, port.lid());
    PartitionTableRecord.BLOCK.set(record, block);
    PartitionTableRecord.PORT.set(record, port.number());

    return new LiveReader.Read(
        port, Attribute.P_KEY_TABLE, port.keyModifier(block), record, PartitionTableRecord.TABLE);
  }
}
