package dev.weft.simulator.host.srp.targets;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.cm.PortPath;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.host.scsi.AluaPort;
import dev.weft.simulator.host.scsi.FileMedium;
import dev.weft.simulator.host.scsi.LogicalUnit;
import dev.weft.simulator.host.scsi.Medium;
import dev.weft.simulator.host.scsi.SparseMedium;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.RetryLog;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The volumes of a fabric, and the target driver of every port that offers some. */
public final class SrpTargets {
  /** How much content the volumes in memory can hold together. */
  public static final long ROOM_BYTES = 1L << 30;

  /** Two ports, by their GUIDs. */
  private record Ends(long initiator, long target) {}

  final HostContext context;
  private final Map<Ends, RetryLog> retryLogs = new HashMap<>();

  private final Map<String, LogicalUnit> units = new LinkedHashMap<>();
  private final Map<PortRef, TargetDriver> drivers = new LinkedHashMap<>();
  private final Map<PortRef, Controllers> controllersByPort = new HashMap<>();
  private final Map<PortRef, List<Throttle>> throttlesByPort = new HashMap<>();
  private final Map<String, Set<Throttle>> throttlesByVolume = new HashMap<>();

  public SrpTargets(HostContext context) {
    this.context = context;
  }

  /** Opens the volumes, and has each port's driver start with its host. */
  public void install(
      Collection<Volume> volumes, List<TargetPort> targetPorts, List<StorageArray> arrays) {
    SparseMedium.Room room = new SparseMedium.Room(ROOM_BYTES);
    for (Volume volume : volumes) {
      Medium medium =
          volume
              .file()
              .<Medium>map(file -> FileMedium.open(file, volume.isReadOnly()))
              .orElseGet(() -> new SparseMedium(room));

      units.put(volume.name(), new LogicalUnit(volume, medium));
    }
    for (StorageArray array : arrays) {
      List<Throttle> throttles =
          array.limits().stream().map(limit -> new Throttle(context, array.name(), limit)).toList();
      array.ports().forEach(port -> throttlesByPort.put(port, throttles));
      if (!array.controllers().isEmpty()) {
        Controllers controllers = new Controllers(this, array, targetPorts);
        array.ports().forEach(port -> controllersByPort.put(port, controllers));
      }
    }
    for (TargetPort each : targetPorts) {
      for (Throttle throttle : throttlesOn(each.port())) {
        each.luns()
            .values()
            .forEach(
                volume ->
                    throttlesByVolume
                        .computeIfAbsent(volume.name(), unseen -> new LinkedHashSet<>())
                        .add(throttle));
      }
    }
    Map<PortRef, List<TargetPort>> byPort = new LinkedHashMap<>();
    targetPorts.forEach(
        each -> byPort.computeIfAbsent(each.port(), unseen -> new ArrayList<>()).add(each));
    byPort.forEach(
        (port, onPort) ->
            context.hostPort(port).startAtBoot(process -> boot(port, onPort, process)));
  }

  /** Closes the volumes' files. */
  public void close() {
    units.values().forEach(unit -> unit.medium().close());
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

  /** The content of a volume, unless it is that of a real target. */
  public Optional<Medium> medium(String volume) {
    return Optional.ofNullable(units.get(volume)).map(LogicalUnit::medium);
  }

  /**
   * A controller that is failed over gives its volumes to the others, and its ports are standby.
   */
  public void setFailedOver(StorageArray.Controller controller, boolean isFailedOver) {
    requireNonNull(controllersByPort.get(controller.ports().get(0)))
        .setFailedOver(controller, isFailedOver);
  }

  /** The limits that I/O to a volume may meet, for the report on a load. */
  public List<Throttle> throttlesOf(String volume) {
    return List.copyOf(throttlesByVolume.getOrDefault(volume, Set.of()));
  }

  /** Whether a target port has sent packets to an initiator again, for the report on a load. */
  public boolean hasRetriedAfter(Gid initiator, Gid target, long timeNs) {
    RetryLog log = retryLogs.get(new Ends(initiator.guid(), target.guid()));
    return log != null && log.hasRetriedAfter(timeNs);
  }

  RetryLog retryLog(PortPath back) {
    return retryLogs.computeIfAbsent(
        new Ends(back.destination().guid(), back.source().guid()), unseen -> new RetryLog());
  }

  List<Throttle> throttlesOn(PortRef port) {
    return throttlesByPort.getOrDefault(port, List.of());
  }

  Optional<AluaPort> aluaOf(TargetPort targetPort) {
    return Optional.ofNullable(controllersByPort.get(targetPort.port()))
        .map(all -> all.placeOf(targetPort));
  }

  /** A port that is about to boot for the first time has. */
  boolean hasPower(PortRef port) {
    TargetDriver driver = drivers.get(port);
    return driver == null || driver.process.isAlive();
  }

  Stream<TargetService> servicesOn(PortRef port) {
    return Stream.ofNullable(drivers.get(port)).flatMap(driver -> driver.services().stream());
  }

  /**
   * Every service of every port. A volume has one task set, whichever of them its commands came by.
   */
  Stream<TargetService> services() {
    return drivers.values().stream().flatMap(driver -> driver.services().stream());
  }

  private void boot(PortRef port, List<TargetPort> onPort, HostProcess process) {
    boolean isAgain = drivers.put(port, new TargetDriver(this, port, onPort, process)) != null;
    Controllers controllers = controllersByPort.get(port);
    if (controllers != null) {
      process.onKill(controllers::update);
      if (isAgain) {
        // Only once the host's other ports have booted too, so that its volumes move once.
        context.after(0, controllers::update);
      }
    }
  }
}
