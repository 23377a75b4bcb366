package dev.weft.management.srp;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.dm.Dm;
import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.management.mad.dm.IoUnitInfo;
import dev.weft.management.mad.dm.ServiceEntries;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaCapability;
import dev.weft.management.mad.sa.SaQueryBatch;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Finds the SRP targets that one local port can reach. The SA names the ports that offer device
 * management and the partitions shared with each, and the ports name their services.
 */
public final class TargetSearch {
  /** What ib_srp's {@code max_imm_data} is unless it is set. */
  public static final int USUAL_IMMEDIATE_BYTES = 8192;

  /** A target port as reached in one partition. {@code rank} is its place in the SA's table. */
  private record Way(int rank, PortName name, int lid, Gid gid, int pkey, ServiceAddress address) {}

  /** What a target takes from its controller's profile. */
  private record Controller(long guid, long ioClass, long sendBytes, String title) {
    static Controller of(Struct profile) {
      return new Controller(
          profile.getLong(IoControllerProfile.GUID),
          profile.get(IoControllerProfile.IO_CLASS),
          profile.getLong(IoControllerProfile.SEND_SIZE),
          IoControllerProfile.id(profile).intern());
    }
  }

  private record Found(int rank, int partitionIndex, int slot, int entry, SrpTarget target) {}

  private static final Comparator<Found> ORDER =
      Comparator.comparingInt(Found::rank)
          .thenComparingInt(Found::partitionIndex)
          .thenComparingInt(Found::slot)
          .thenComparingInt(Found::entry);

  private final PortSetting local;
  private final int immediateBytes;
  private final Map<Integer, List<SrpTarget>> knownByLid;
  private final ServiceAddress sa;
  private final int[] partitionIndexes;
  private final SaQueryBatch questions;
  private final List<Found> found = new ArrayList<>();

  private TargetSearch(
      MadPort port,
      Clock clock,
      PortSetting local,
      int immediateBytes,
      List<SrpTarget> known,
      Consumer<TargetSearchResult> done) {
    this.local = local;
    knownByLid = known.stream().collect(Collectors.groupingBy(SrpTarget::lid));
    this.immediateBytes = immediateBytes;
    sa = local.saAddress();
    partitionIndexes = local.partitionIndexes();
    questions = new SaQueryBatch(port, clock);
    questions.whenDone(
        problems ->
            done.accept(
                new TargetSearchResult(
                    found.stream().sorted(ORDER).map(Found::target).toList(), problems)));
  }

  /** Takes over the port's responses. A port that is not Active sees nothing. */
  public static void run(
      MadPort port, Clock clock, PortSetting local, Consumer<TargetSearchResult> done) {
    run(port, clock, local, USUAL_IMMEDIATE_BYTES, done);
  }

  /** The same for an initiator that puts so much data in a request, or 0 if it puts none there. */
  public static void run(
      MadPort port,
      Clock clock,
      PortSetting local,
      int immediateBytes,
      Consumer<TargetSearchResult> done) {
    start(port, clock, local, immediateBytes, List.of(), done);
  }

  /**
   * Searches again. A port whose targets are known is not asked, as long as the SA still lists it.
   */
  public static void rescan(
      MadPort port,
      Clock clock,
      PortSetting local,
      List<SrpTarget> known,
      Consumer<TargetSearchResult> done) {
    start(port, clock, local, USUAL_IMMEDIATE_BYTES, known, done);
  }

  private static void start(
      MadPort port,
      Clock clock,
      PortSetting local,
      int immediateBytes,
      List<SrpTarget> known,
      Consumer<TargetSearchResult> done) {
    if (local.isActive()) {
      new TargetSearch(port, clock, local, immediateBytes, known, done).askWhatTheSaCanMatch();
    } else {
      clock.schedule(0, () -> done.accept(TargetSearchResult.NOTHING));
    }
  }

  private void askWhatTheSaCanMatch() {
    questions.ask(
        mad -> toSa(mad, Mad.GET, Sa.CLASS_PORT_INFO),
        () -> "the first query to the SA at LID " + local.smLid(),
        answer -> askForPorts(SaCapability.CAPABILITY_MATCH.isIn(Sa.data(answer))));
  }

  private void askForPorts(boolean saCanFilter) {
    questions.ask(
        mad -> {
          toSa(mad, Sa.GET_TABLE, PortInfoRecord.TYPE);
          if (saCanFilter) {
            mad.set(Sa.COMPONENT_MASK, Component.mask(PortInfoRecord.CAPABILITIES))
                .set(
                    Mad.MODIFIER,
                    Integer.toUnsignedLong(PortInfoRecord.AT_LEAST_THESE_CAPABILITIES));
            Capability.DEVICE_MANAGEMENT.addTo(PortInfoRecord.INFO.in(Sa.data(mad)));
          }
        },
        () -> "the query to the SA for target ports",
        answer -> {
          int[] lids =
              Sa.records(answer).stream()
                  .filter(
                      record -> Capability.DEVICE_MANAGEMENT.isIn(PortInfoRecord.INFO.in(record)))
                  .mapToInt(PortInfoRecord.LID::get)
                  .distinct()
                  .toArray();
          for (int rank = 0; rank < lids.length; rank++) {
            List<SrpTarget> known = knownByLid.getOrDefault(lids[rank], List.of());
            for (SrpTarget target : known) {
              found.add(new Found(rank, 0, 0, found.size(), target));
            }
            if (known.isEmpty()) {
              askForName(rank, lids[rank]);
            }
          }
        });
  }

  private void askForName(int rank, int lid) {
    questions.ask(
        mad ->
            NodeRecord.LID.set(Sa.data(toSa(mad, Mad.GET, NodeRecord.TYPE, NodeRecord.LID)), lid),
        () -> "the query to the SA for the node at LID " + lid,
        answer -> {
          Struct record = Sa.data(answer);
          PortName name =
              PortName.described(
                  NodeDescription.read(NodeRecord.DESCRIPTION.in(record)),
                  NodeRecord.INFO.in(record).get(NodeInfo.ARRIVAL_PORT));
          for (int index : partitionIndexes) {
            askForPath(rank, name, lid, index);
          }
        });
  }

  /** One query for each partition, because OpenSM gives paths in only one of those shared. */
  private void askForPath(int rank, PortName name, int lid, int partitionIndex) {
    questions.ask(
        mad -> {
          Struct path =
              Sa.data(
                  toSa(
                      mad,
                      Mad.GET,
                      PathRecord.TYPE,
                      PathRecord.SLID,
                      PathRecord.DLID,
                      PathRecord.P_KEY));
          PathRecord.SLID.set(path, local.lid());
          PathRecord.DLID.set(path, lid);
          PathRecord.P_KEY.set(path, local.partitionKeys().get(partitionIndex));
        },
        () -> "the query to the SA for a path to " + name,
        answer -> {
          Struct path = Sa.data(answer);
          Gid gid = Gid.read(PathRecord.DGID.in(path));
          askForSlots(
              new Way(
                  rank,
                  name,
                  lid,
                  gid,
                  PathRecord.P_KEY.get(path),
                  new ServiceAddress(
                      sa.queuePair(),
                      PathRecord.SL.get(path),
                      partitionIndex,
                      sa.grh().map(toSa -> ServiceAddress.Grh.to(gid.prefix(), gid.guid())))));
        });
  }

  private void askForSlots(Way way) {
    askDevice(
        way,
        "IOUnitInfo",
        IoUnitInfo.ATTRIBUTE,
        0,
        unit -> IoUnitInfo.occupiedSlots(unit).forEach(slot -> askForController(way, slot)));
  }

  private void askForController(Way way, int slot) {
    askDevice(
        way,
        "IOControllerProfile",
        IoControllerProfile.ATTRIBUTE,
        slot,
        profile -> {
          Controller controller = Controller.of(profile);
          int count = profile.get(IoControllerProfile.SERVICE_ENTRIES);
          for (int first = 0; first < count; first += ServiceEntries.PER_MAD) {
            askForServices(
                way,
                controller,
                new ServiceEntries.Range(
                    slot, first, Math.min(count, first + ServiceEntries.PER_MAD) - 1));
          }
        });
  }

  private void askForServices(Way way, Controller controller, ServiceEntries.Range range) {
    askDevice(
        way,
        "ServiceEntries",
        ServiceEntries.ATTRIBUTE,
        range.modifier(),
        entries -> {
          for (int i = 0; i < range.count(); i++) {
            OptionalLong idExt = ServiceEntries.idExtension(ServiceEntries.name(entries, i));
            if (idExt.isPresent()) {
              found.add(
                  new Found(
                      way.rank,
                      way.address.partitionIndex(),
                      range.slot(),
                      range.first() + i,
                      target(
                          way, controller, idExt.getAsLong(), entries.get(ServiceEntries.IDS, i))));
            }
          }
        });
  }

  private SrpTarget target(Way way, Controller controller, long idExt, long serviceId) {
    Map<TargetOption, Long> options = new EnumMap<>(TargetOption.class);
    if (controller.ioClass != IoControllerProfile.SRP_IO_CLASS) {
      options.put(TargetOption.IO_CLASS, controller.ioClass);
    }
    // srp_daemon's rule. Linux asks for room for its immediate data, and a smaller target rejects
    // that.
    if (controller.sendBytes > 0 && controller.sendBytes < immediateBytes) {
      options.put(TargetOption.MAX_IT_IU_SIZE, controller.sendBytes);
    }
    return new SrpTarget(
        way.name,
        way.lid,
        controller.title,
        new AddTarget(idExt, controller.guid, way.gid, way.pkey, serviceId, options));
  }

  private void askDevice(Way way, String what, int attribute, int modifier, Consumer<Struct> then) {
    questions.ask(
        mad -> Dm.request(mad, way.lid, attribute, modifier).service(way.address),
        () -> "Get(%s) to %s with P_Key 0x%04x".formatted(what, way.name, way.pkey),
        answer -> then.accept(Dm.data(answer)));
  }

  private Mad toSa(Mad mad, int method, RecordType type, Component... given) {
    return Sa.request(mad, method, type, local.smLid(), given).service(sa);
  }
}
