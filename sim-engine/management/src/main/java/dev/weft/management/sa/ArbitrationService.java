package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.ArbitrationRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.stream.Stream;

/** Serves VLArbitrationTableRecords, four for each port. Blocks beyond its capacity are empty. */
record ArbitrationService(LiveReader reader) implements Service {
  private static final int BLOCKS_PER_PRIORITY = 2;

  @Override
  public RecordType type() {
    return ArbitrationRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Stream<LiveReader.Read> reads =
        view.ports(query, ArbitrationRecord.LID, ArbitrationRecord.PORT)
            .flatMap(
                port ->
                    Stream.concat(
                        reads(
                            query,
                            port,
                            TableBlocks.LOW_PRIORITY_BLOCK,
                            PortInfo.VL_ARBITRATION_LOW_CAP),
                        reads(
                            query,
                            port,
                            TableBlocks.HIGH_PRIORITY_BLOCK,
                            PortInfo.VL_ARBITRATION_HIGH_CAP)));
    reader.answer(reads, reply);
  }

  private static Stream<LiveReader.Read> reads(
      Query query, SubnetPort port, int firstBlock, Field capacity) {
    int end = firstBlock + TableBlocks.ARBITRATION_VLS.blocksFor(port.info().get(capacity));
    return query
        .narrow(ArbitrationRecord.BLOCK, firstBlock, firstBlock + BLOCKS_PER_PRIORITY)
        .mapToObj(block -> read(port, block, block >= end));
  }

  private static LiveReader.Read read(SubnetPort port, int block, boolean isEmpty) {
    Struct record = ArbitrationRecord.TYPE.newRecord();
    ArbitrationRecord.LID.set(record, port.lid());
    ArbitrationRecord.PORT.set(record, port.number());
    ArbitrationRecord.BLOCK.set(record, block);
    return new LiveReader.Read(
        port,
        Attribute.VL_ARBITRATION_TABLE,
        (block << 16) | port.number(),
        record,
        ArbitrationRecord.TABLE,
        isEmpty);
  }
}
