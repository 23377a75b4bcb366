package dev.weft.simulator.host.scsi;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.verbs.MemoryRegion;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;

/** Carries out SCSI commands on the logical units that one target port shows. */
public final class DeviceServer {
  /** What a command gave, or why it failed. */
  public record Answer(MemoryRegion data, Optional<Sense> sense) {
    private static final Answer DONE = new Answer(Payloads.NONE, Optional.empty());

    public static Answer of(Sense sense) {
      return new Answer(Payloads.NONE, Optional.of(sense));
    }

    static Answer of(byte[] data, long mostBytes) {
      return new Answer(
          Payloads.slice(MemoryRegion.of(data), 0, (int) Math.min(data.length, mostBytes)),
          Optional.empty());
    }
  }

  /** The second format of REPORT TARGET PORT GROUPS. */
  private static final int EXTENDED_HEADER = 1;

  // What REPORT LUNS may select.
  private static final int ORDINARY_LUNS = 0;
  private static final int WELL_KNOWN_LUNS = 1;
  private static final int ALL_LUNS = 2;

  private final SortedMap<Integer, LogicalUnit> units;
  private final PortId port;
  private final int transferBytes;
  private final Optional<AluaPort> alua;

  /** {@code transferBytes} is the most data in one command. */
  public DeviceServer(
      SortedMap<Integer, LogicalUnit> units,
      PortId port,
      int transferBytes,
      Optional<AluaPort> alua) {
    this.alua = alua;
    this.units = units;
    this.port = port;
    this.transferBytes = transferBytes;
  }

  public Optional<LogicalUnit> unit(int lun) {
    return Optional.ofNullable(units.get(lun));
  }

  /** How many bytes a READ or a WRITE would move. For any other command it is 0. */
  public long transferBytes(int lun, Cdb cdb) {
    LogicalUnit unit = units.get(lun);
    return unit != null && (cdb.isRead() || cdb.isWrite())
        ? cdb.blockCount() * unit.volume().geometry().blockBytes()
        : 0;
  }

  /** Why the port's ALUA state keeps it from serving a command now, if it does. */
  public Optional<Sense> refusal(int lun, Cdb cdb) {
    if (alua.isEmpty() || !units.containsKey(lun)) {
      return Optional.empty();
    }
    AccessState state = alua.get().state(requireNonNull(units.get(lun)).volume());
    return state.serves(cdb) ? Optional.empty() : Optional.of(state.refusal);
  }

  /** The answer to a REQUEST SENSE, which succeeds and has the sense as its data. */
  public static Answer report(Sense sense, Cdb cdb) {
    return Answer.of(
        (cdb.byteAt(1) & 1) == 0 ? sense.toBytes() : sense.inDescriptorFormat(), cdb.byteAt(4));
  }

  /** The data of a WRITE must have the length that {@link #transferBytes} gives. */
  public Answer execute(int lun, Cdb cdb, MemoryRegion dataOut) {
    LogicalUnit unit = units.get(lun);
    if (cdb.opcode() == Cdb.REPORT_LUNS) {
      return reportLuns(cdb);
    }
    if (cdb.isRequestSense()) {
      return report(
          unit == null ? Sense.NO_SUCH_LUN : refusal(lun, Cdb.testUnitReady()).orElse(Sense.NONE),
          cdb);
    }
    if (cdb.opcode() == Cdb.INQUIRY && cdb.shortAt(1) == 0) {
      return Answer.of(Inquiry.standard(unit != null, alua.isPresent()), cdb.shortAt(3));
    }
    if (unit == null) {
      return Answer.of(Sense.NO_SUCH_LUN);
    }
    Optional<Sense> refusal = refusal(lun, cdb);
    return refusal.isPresent() ? Answer.of(refusal.get()) : serve(unit, cdb, dataOut);
  }

  private Answer serve(LogicalUnit unit, Cdb cdb, MemoryRegion dataOut) {
    Geometry geometry = unit.volume().geometry();
    return switch (cdb.opcode()) {
      case Cdb.TEST_UNIT_READY -> Answer.DONE;
      case Cdb.INQUIRY -> page(unit.volume(), cdb);
      case Cdb.MODE_SENSE_6, Cdb.MODE_SENSE_10 -> ModePages.answer(unit, cdb);
      case Cdb.MAINTENANCE_IN ->
          alua.map(place -> reportGroups(place, unit.volume(), cdb))
              .orElseGet(() -> Answer.of(Sense.INVALID_OPCODE));
      case Cdb.READ_CAPACITY_10 -> Answer.of(geometry.shortForm(), Long.MAX_VALUE);
      case Cdb.SERVICE_ACTION_IN ->
          cdb.serviceAction() == Cdb.READ_CAPACITY_16
              ? Answer.of(geometry.longForm(), cdb.intAt(10))
              : Answer.of(Sense.INVALID_FIELD);
      case Cdb.READ_10,
          Cdb.READ_16,
          Cdb.WRITE_10,
          Cdb.WRITE_16,
          Cdb.SYNCHRONIZE_CACHE_10,
          Cdb.SYNCHRONIZE_CACHE_16 ->
          access(unit, cdb, dataOut);
      default -> Answer.of(Sense.INVALID_OPCODE);
    };
  }

  private Answer reportLuns(Cdb cdb) {
    return switch (cdb.byteAt(2)) {
      case ORDINARY_LUNS, ALL_LUNS -> Answer.of(Luns.list(units.keySet()), cdb.intAt(6));
      case WELL_KNOWN_LUNS -> Answer.of(Luns.list(List.of()), cdb.intAt(6));
      default -> Answer.of(Sense.INVALID_FIELD);
    };
  }

  private static Answer reportGroups(AluaPort place, Volume volume, Cdb cdb) {
    int format = cdb.byteAt(1) >> 5;
    if (cdb.serviceAction() != Cdb.REPORT_TARGET_PORT_GROUPS || format > EXTENDED_HEADER) {
      return Answer.of(Sense.INVALID_FIELD);
    }
    OptionalInt seconds =
        format == EXTENDED_HEADER ? OptionalInt.of(place.transitionSeconds()) : OptionalInt.empty();
    return Answer.of(PortGroup.report(place.groups(volume), seconds), cdb.intAt(6));
  }

  private Answer page(Volume volume, Cdb cdb) {
    return Inquiry.page(cdb.byteAt(2), volume, port, transferBytes, alua)
        .filter(page -> cdb.byteAt(1) == 1)
        .map(page -> Answer.of(page, cdb.shortAt(3)))
        .orElseGet(() -> Answer.of(Sense.INVALID_FIELD));
  }

  private static Answer access(LogicalUnit unit, Cdb cdb, MemoryRegion dataOut) {
    Geometry geometry = unit.volume().geometry();
    if (cdb.block() < 0 || cdb.blockCount() > geometry.blocks() - cdb.block()) {
      return Answer.of(Sense.OUT_OF_RANGE);
    }
    boolean movesData = cdb.isRead() || cdb.isWrite();
    if (movesData && cdb.wantsProtection()) {
      return Answer.of(Sense.INVALID_FIELD);
    }
    if (cdb.isWrite() && unit.volume().isReadOnly()) {
      return Answer.of(Sense.WRITE_PROTECTED);
    }
    return actOn(unit, cdb, dataOut, cdb.forcesUnitAccess() || !movesData);
  }

  private static Answer actOn(LogicalUnit unit, Cdb cdb, MemoryRegion dataOut, boolean flushes) {
    Geometry geometry = unit.volume().geometry();
    long offset = cdb.block() * geometry.blockBytes();
    try {
      if (cdb.isWrite()) {
        unit.medium().write(offset, dataOut);
      }
      if (flushes) {
        unit.medium().flush();
      }
      return cdb.isRead()
          ? new Answer(
              unit.medium().read(offset, Math.toIntExact(cdb.blockCount() * geometry.blockBytes())),
              Optional.empty())
          : Answer.DONE;
    } catch (Medium.FullException e) {
      return Answer.of(Sense.NO_SPACE);
    } catch (IOException e) {
      return Answer.of(cdb.isRead() ? Sense.READ_ERROR : Sense.WRITE_ERROR);
    }
  }
}
