package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.SlToVlRecord;
import dev.weft.management.mad.smp.Attribute;
import java.util.stream.Stream;

/** Serves SLtoVLMappingTableRecords. */
record SlToVlService(LiveReader reader) implements Service {
  @Override
  public RecordType type() {
    return SlToVlRecord.TYPE;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Stream<LiveReader.Read> reads =
        view.endPorts(query, SlToVlRecord.LID)
            .flatMap(
                port ->
                    port.node().isSwitch() ? crossings(query, port) : Stream.of(read(port, 0, 0)));
    reader.answer(reads, reply);
  }

  private static Stream<LiveReader.Read> crossings(Query query, SubnetPort port) {
    int end = port.node().portCount() + 1;
    return query
        .narrow(SlToVlRecord.OUTPUT_PORT, 0, end)
        .boxed()
        .flatMap(
            output ->
                query
                    .narrow(SlToVlRecord.INPUT_PORT, 0, end)
                    .mapToObj(input -> read(port, input, output)));
  }

  private static LiveReader.Read read(SubnetPort port, int input, int output) {
    Struct record = SlToVlRecord.TYPE.newRecord();
    SlToVlRecord.LID.set(record, port.lid());
    SlToVlRecord.INPUT_PORT.set(record, input);
    SlToVlRecord.OUTPUT_PORT.set(record, output);
    return new LiveReader.Read(
        port, Attribute.SL_TO_VL_TABLE, (input << 8) | output, record, SlToVlRecord.TABLE);
  }
}
