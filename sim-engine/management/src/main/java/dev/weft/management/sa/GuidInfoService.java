package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.GuidInfoRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.TableBlocks;
import java.util.stream.Stream;

/** Serves GUIDInfoRecords. It gives out no alias GUIDs. */
record GuidInfoService(LiveReader reader) implements Service {
  @Override
  public RecordType type() {
    return GuidInfoRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Stream<LiveReader.Read> reads =
        view.endPorts(query, GuidInfoRecord.LID)
            .flatMap(
                port ->
                    query
                        .narrow(GuidInfoRecord.BLOCK, 0, blocks(port))
                        .mapToObj(block -> read(port, block)));
    reader.answer(
        reads,
        LiveReader.Silence.IS_FAILURE,
        records ->
            records.filter(record -> query.matchesExcept(type(), record, GuidInfoRecord.LID)),
        reply);
  }

  private static int blocks(SubnetPort port) {
    return TableBlocks.GUIDS.blocksFor(port.info().get(PortInfo.GUID_CAP));
  }

  private static LiveReader.Read read(SubnetPort port, int block) {
    Struct record = GuidInfoRecord.TYPE.newRecord();
    GuidInfoRecord.LID.set(record, port.lid());
    GuidInfoRecord.BLOCK.set(record, block);
    return new LiveReader.Read(port, Attribute.GUID_INFO, block, record, GuidInfoRecord.TABLE);
  }
}
