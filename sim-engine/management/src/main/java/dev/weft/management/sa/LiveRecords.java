package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.ArbitrationRecord;
import dev.weft.management.mad.sa.GuidInfoRecord;
import dev.weft.management.mad.sa.PartitionTableRecord;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.SlToVlRecord;
import dev.weft.management.mad.sa.SmInfoRecord;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.sa.LiveReader.Read;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Serves the attributes that no sweep reads, by reading them for each query. */
record LiveRecords(LiveReader reader) {
  private static final int BLOCKS_PER_PRIORITY = 2;

  /** P_KeyTableRecords are for trusted callers only. */
  void pKeyTables(SaQuery query, SubnetView view, SaReply reply) {
    if (query.isTrusted()) {
      reader.answer(
          view.ports(query, PartitionTableRecord.LID, PartitionTableRecord.PORT)
              .flatMap(port -> pKeyBlocks(query, port)),
          reply);
    } else {
      reply.refuse(SaStatus.INVALID_REQUEST);
    }
  }

  void slToVlTables(SaQuery query, SubnetView view, SaReply reply) {
    reader.answer(
        view.endPorts(query, SlToVlRecord.LID).flatMap(port -> laneMaps(query, port)), reply);
  }

  /** Each port has four VLArbitrationTableRecords. Blocks beyond its capacity are empty. */
  void arbitrationTables(SaQuery query, SubnetView view, SaReply reply) {
    int end = TableBlocks.HIGH_PRIORITY_BLOCK + BLOCKS_PER_PRIORITY;
    reader.answer(
        view.ports(query, ArbitrationRecord.LID, ArbitrationRecord.PORT)
            .flatMap(
                port ->
                    query
                        .narrow(ArbitrationRecord.BLOCK, TableBlocks.LOW_PRIORITY_BLOCK, end)
                        .mapToObj(block -> arbitrationBlock(port, block))),
        reply);
  }

  /** No alias GUIDs are given out. */
  void guidInfos(SaQuery query, SubnetView view, SaReply reply) {
    reader.answer(
        view.endPorts(query, GuidInfoRecord.LID).flatMap(port -> guidBlocks(query, port)),
        LiveReader.Silence.IS_FAILURE,
        records -> records.filter(record -> query.matchesExcept(record, GuidInfoRecord.LID)),
        reply);
  }

  /** Asks each manager, our own too, what it is doing now. Its SM_Key is not ours to pass on. */
  void smInfos(SaQuery query, SubnetView view, SaReply reply) {
    reader.answer(
        view.endPorts(query, SmInfoRecord.LID)
            .filter(port -> port.hostsSm() || port.equals(view.subnet().localPort()))
            .map(LiveRecords::smInfo),
        LiveReader.Silence.IS_ABSENCE,
        records ->
            records
                .map(LiveRecords::withoutKey)
                .filter(record -> query.matchesExcept(record, SmInfoRecord.LID)),
        reply);
  }

  private static Stream<Read> pKeyBlocks(SaQuery query, SubnetPort port) {
    int blocks = TableBlocks.P_KEYS.blocksFor(port.keyCapacity());
    return query
        .narrow(PartitionTableRecord.BLOCK, 0, blocks)
        .mapToObj(block -> pKeyBlock(port, block));
  }

  private static Read pKeyBlock(SubnetPort port, int block) {
    Struct record = PartitionTableRecord.TYPE.newRecord(port.lid(), block, port.number());
    return new Read(
        port, Attribute.P_KEY_TABLE, port.keyModifier(block), record, PartitionTableRecord.TABLE);
  }

  private static Stream<Read> laneMaps(SaQuery query, SubnetPort port) {
    if (!port.node().isSwitch()) {
      return Stream.of(laneMap(port, 0, 0));
    }
    int end = port.node().portCount() + 1;
    IntFunction<Stream<Read>> mapsTo =
        output ->
            query.narrow(SlToVlRecord.INPUT_PORT, 0, end).mapToObj(in -> laneMap(port, in, output));
    return query.narrow(SlToVlRecord.OUTPUT_PORT, 0, end).boxed().flatMap(mapsTo::apply);
  }

  private static Read laneMap(SubnetPort port, int input, int output) {
    Struct record = SlToVlRecord.TYPE.newRecord(port.lid(), input, output);
    int modifier = (input << Byte.SIZE) | output;
    return new Read(port, Attribute.SL_TO_VL_TABLE, modifier, record, SlToVlRecord.TABLE);
  }

  private static Read arbitrationBlock(SubnetPort port, int block) {
    boolean isHigh = block >= TableBlocks.HIGH_PRIORITY_BLOCK;
    Field capacity = isHigh ? PortInfo.VL_ARBITRATION_HIGH_CAP : PortInfo.VL_ARBITRATION_LOW_CAP;
    int first = isHigh ? TableBlocks.HIGH_PRIORITY_BLOCK : TableBlocks.LOW_PRIORITY_BLOCK;
    boolean isEmpty = block >= first + TableBlocks.TURNS.blocksFor(port.info().get(capacity));
    Struct record = ArbitrationRecord.TYPE.newRecord(port.lid(), port.number(), block);
    int modifier = (block << Short.SIZE) | port.number();
    return new Read(
        port, Attribute.VL_ARBITRATION_TABLE, modifier, record, ArbitrationRecord.TABLE, isEmpty);
  }

  private static Stream<Read> guidBlocks(SaQuery query, SubnetPort port) {
    int blocks = TableBlocks.GUIDS.blocksFor(port.info().get(PortInfo.GUID_CAP));
    return query.narrow(GuidInfoRecord.BLOCK, 0, blocks).mapToObj(block -> guidBlock(port, block));
  }

  private static Read guidBlock(SubnetPort port, int block) {
    Struct record = GuidInfoRecord.TYPE.newRecord(port.lid(), block);
    return new Read(port, Attribute.GUID_INFO, block, record, GuidInfoRecord.TABLE);
  }

  private static Read smInfo(SubnetPort port) {
    Struct record = SmInfoRecord.TYPE.newRecord(port.lid());
    return new Read(port, Attribute.SM_INFO, 0, record, SmInfoRecord.INFO);
  }

  private static Struct withoutKey(Struct record) {
    SmInfoRecord.INFO.in(record).set(SmInfo.SM_KEY, 0);
    return record;
  }
}
