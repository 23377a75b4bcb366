package dev.weft.simulator.host.srp.server;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.scsi.FileMedium;
import dev.weft.simulator.host.scsi.LogicalUnit;
import dev.weft.simulator.host.scsi.Medium;
import dev.weft.simulator.host.scsi.SparseMedium;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.topology.PortRef;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The volumes of a fabric, and the target driver of every port that offers some. */
public final class SrpTargets {
  /** How much content the volumes in memory can hold together. */
  public static final long ROOM_BYTES = 1L << 30;

  final Testbed testbed;

  private final Map<String, LogicalUnit> units = new LinkedHashMap<>();
  private final Map<PortRef, TargetDriver> drivers = new LinkedHashMap<>();

  private SrpTargets(Testbed testbed) {
    this.testbed = testbed;
  }

  public static SrpTargets on(Testbed testbed) {
    return testbed.part(SrpTargets.class, SrpTargets::new);
  }

  /** Opens the volumes, and has each port's driver start with its host. */
  public void install(Collection<Volume> volumes, List<TargetPort> offerings) {
    SparseMedium.Room room = new SparseMedium.Room(ROOM_BYTES);
    for (Volume volume : volumes) {
      Medium medium =
          volume
              .file()
              .<Medium>map(file -> FileMedium.open(file, volume.isReadOnly()))
              .orElseGet(() -> new SparseMedium(room));
      testbed.onClose(medium::close);
      units.put(volume.name(), new LogicalUnit(volume, medium));
    }
    offerings.stream()
        .collect(Collectors.groupingBy(TargetPort::port, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (port, onPort) ->
                testbed.startAtBoot(
                    port,
                    process -> drivers.put(port, new TargetDriver(this, port, onPort, process))));
  }

  public LogicalUnit unit(String volume) {
    return requireNonNull(units.get(volume));
  }

  /**
   * A disabled port logs its initiators out and rejects logins, until it is enabled or rebooted.
   */
  public void setEnabled(PortRef port, boolean isEnabled) {
    requireNonNull(drivers.get(port)).setEnabled(isEnabled);
  }

  /**
   * Every service of every port. A volume has one task set, whichever of them its commands came by.
   */
  Stream<TargetService> services() {
    return drivers.values().stream().flatMap(driver -> driver.services().stream());
  }
}
