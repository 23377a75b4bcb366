package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Geometry;
import dev.weft.simulator.host.scsi.Inquiry;
import dev.weft.simulator.host.scsi.Luns;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.verbs.MemoryRegion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the disks of a new connection, with the commands that Linux sends. */
final class LunScan {
  private static final int PAGE_BYTES = 255;
  private static final Comparator<ScsiDisk> BY_LUN = Comparator.comparingInt(ScsiDisk::lun);

  private final SrpSession session;
  private final Consumer<List<ScsiDisk>> then;
  private final Consumer<String> onFailure;
  private final List<ScsiDisk> disks = new ArrayList<>();
  private final long beganNs;
  private int open;

  private LunScan(SrpSession session, Consumer<List<ScsiDisk>> then, Consumer<String> onFailure) {
    this.session = session;
    this.then = then;
    beganNs = session.context.nowNs();
    this.onFailure = onFailure;
  }

  static void run(SrpSession session, Consumer<List<ScsiDisk>> then, Consumer<String> onFailure) {
    LunScan scan = new LunScan(session, then, onFailure);
    scan.ask(
        0,
        Cdb.reportLuns(Luns.LONGEST_LIST_BYTES),
        Luns.LONGEST_LIST_BYTES,
        list -> Luns.inList(list).forEach(scan::probe));
  }

  private void probe(int lun) {
    ask(
        lun,
        Cdb.inquiry(Inquiry.STANDARD_BYTES),
        Inquiry.STANDARD_BYTES,
        standard -> {
          if (Inquiry.isDisk(standard)) {
            ask(lun, Cdb.testUnitReady(), 0, nothing -> identify(lun, Inquiry.hasAlua(standard)));
          }
        });
  }

  private void identify(int lun, boolean hasAlua) {
    askPage(
        lun,
        Inquiry.SERIAL_NUMBER,
        serial ->
            askPage(lun, Inquiry.IDENTIFICATION, names -> measure(lun, serial, names, hasAlua)));
  }

  private void measure(int lun, byte[] serialPage, byte[] names, boolean hasAlua) {
    // A real target need give neither a serial number nor a name.
    String serial = Inquiry.serialNumber(serialPage);
    String volume =
        (serial.isEmpty() ? "%016x.%d".formatted(session.target().idExt(), lun) : serial).intern();
    String unitName =
        Inquiry.unitName(names)
            .map(name -> serial.isEmpty() ? volume : name)
            .orElse(volume)
            .intern();
    Optional<Integer> group = Inquiry.portGroup(names).filter(id -> hasAlua);
    ask(
        lun,
        Cdb.readCapacity(),
        Geometry.LONG_BYTES,
        size -> {
          Geometry geometry = Geometry.ofLongForm(Arrays.copyOf(size, Geometry.LONG_BYTES));
          if (geometry.blockBytes() > 0) {
            disks.add(new ScsiDisk(session, lun, volume, unitName, geometry, group));
          }
        });
  }

  private void askPage(int lun, int page, Consumer<byte[]> reader) {
    ask(lun, Cdb.inquiry(page, PAGE_BYTES), PAGE_BYTES, reader);
  }

  private void ask(int lun, Cdb cdb, int mostBytes, Consumer<byte[]> reader) {
    open++;
    session.commands.add(
        new ScsiRequest(
            lun,
            cdb,
            () -> MemoryRegion.onDemand(mostBytes),
            result -> {
              if (result.sense().equals(Optional.of(Sense.TRANSITIONING))
                  && session.context.nowNs() - beganNs < AccessStates.LONGEST_TRANSITION_NS) {
                session.context.after(
                    AccessStates.pollingNs(session),
                    () -> {
                      if (session.state() == SrpSession.State.RUNNING) {
                        open--;
                        ask(lun, cdb, mostBytes, reader);
                      }
                    });
                return;
              }
              if (result.failure().isPresent() && !result.isRefusedByPort()) {
                onFailure.accept("the scan of its LUNs failed: " + result.failure().get());
                return;
              }
              reader.accept(Payloads.content(result.data()));
              if (--open == 0) {
                disks.sort(BY_LUN);
                then.accept(List.copyOf(disks));
              }
            }));
  }
}
