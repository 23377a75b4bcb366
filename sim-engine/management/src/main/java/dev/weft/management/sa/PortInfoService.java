package dev.weft.management.sa;

import static dev.weft.management.mad.sa.PortInfoRecord.BASE_LID;
import static dev.weft.management.mad.sa.PortInfoRecord.CAPABILITIES;
import static dev.weft.management.mad.sa.PortInfoRecord.CAPABILITIES_2;
import static dev.weft.management.mad.sa.PortInfoRecord.LID;
import static dev.weft.management.mad.sa.PortInfoRecord.OPTIONS;
import static dev.weft.management.mad.sa.PortInfoRecord.PORT;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.LinkRates;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.Speed;
import java.util.function.Predicate;

/**
 * Serves PortInfoRecords. Each holds the PortInfo as the manager read it, LocalPortNum and all.
 *
 * @param showsMKeys whether trusted callers see them
 */
record PortInfoService(boolean showsMKeys) {
  void serve(SaQuery query, SubnetView view, SaReply reply) {
    boolean isByBaseLid = !query.has(LID) && query.has(BASE_LID) && query.get(BASE_LID) != 0;
    reply.sendAll(
        view.ports(query, isByBaseLid ? BASE_LID : LID, PORT)
            .filter(
                capable(query, PortInfo.CAPABILITIES).and(capable(query, PortInfo.CAPABILITIES_2)))
            .map(port -> record(query, port))
            .filter(record -> query.matchesExcept(record, LID, CAPABILITIES, CAPABILITIES_2)));
  }

  /** It needs no record, so a search of a large subnet for a few ports makes few. */
  private static Predicate<SubnetPort> capable(SaQuery query, Field field) {
    Component mask = PortInfoRecord.TYPE.embedded(field);
    long wanted = mask.getLong(query.template());
    long compared =
        (query.modifier() & PortInfoRecord.AT_LEAST_THESE_CAPABILITIES) != 0 ? wanted : -1;
    return query.has(mask)
        ? port -> (port.info().getLong(field) & compared) == wanted
        : port -> true;
  }

  /** The M_Key is hidden before matching, or a mask could be used to guess it. */
  private Struct record(SaQuery query, SubnetPort port) {

    int options = query.has(OPTIONS) ? query.get(OPTIONS) : 0;
    Struct record = PortInfoRecord.TYPE.newRecord(port.lid(), port.number(), options);
    Struct info = PortInfoRecord.INFO.in(record);
    info.copyFrom(port.info());
    if (!showsMKeys || !query.isTrusted()) {
      info.set(PortInfo.M_KEY, 0);
    }
    if ((options & PortInfoRecord.KNOWS_EXTENDED_SPEEDS) == 0
        && Capability.EXTENDED_SPEEDS.isIn(port.endPort().info())
        && info.get(PortInfo.SPEED_EXT_ACTIVE) != 0) {
      showAsQdr(info);
    }
    return record;
  }

  /** QDR is the nearest to the truth that an older caller can understand. */
  private static void showAsQdr(Struct info) {
    int qdr = LinkRates.bit(Speed.QDR);
    info.set(PortInfo.SPEED_ACTIVE, qdr)
        .set(PortInfo.SPEED_ENABLED, info.get(PortInfo.SPEED_ENABLED) | qdr)
        .set(PortInfo.SPEED_SUPPORTED, info.get(PortInfo.SPEED_SUPPORTED) | qdr);
  }
}
