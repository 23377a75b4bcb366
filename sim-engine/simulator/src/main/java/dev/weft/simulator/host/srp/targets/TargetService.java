package dev.weft.simulator.host.srp.targets;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.cm.ConnectRequest;
import dev.weft.simulator.host.scsi.AluaPort;
import dev.weft.simulator.host.scsi.DeviceServer;
import dev.weft.simulator.host.scsi.LogicalUnit;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.SrpEvent;
import dev.weft.simulator.host.srp.iu.LoginReject;
import dev.weft.simulator.host.srp.iu.LoginRequest;
import dev.weft.simulator.host.srp.iu.LoginResponse;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One SRP target port at work, and the channels that initiators have to it. */
final class TargetService {
  final TargetDriver driver;
  final TargetPort targetPort;
  final DeviceServer server;
  final List<Throttle> throttles;
  private final boolean hasAlua;

  private final Map<PortId, Nexus> nexuses = new LinkedHashMap<>();

  TargetService(TargetDriver driver, TargetPort targetPort) {
    this.driver = driver;
    this.targetPort = targetPort;
    SortedMap<Integer, LogicalUnit> units = new TreeMap<>();
    targetPort.luns().forEach((lun, volume) -> units.put(lun, driver.targets.unit(volume.name())));
    Optional<AluaPort> alua = driver.targets.aluaOf(targetPort);
    hasAlua = alua.isPresent();
    throttles = driver.targets.throttlesOn(targetPort.port());
    server = new DeviceServer(units, targetPort.id(), targetPort.limits().transferBytes(), alua);
  }

  Optional<LoginReject> objection(LoginRequest login, Gid from) {
    TargetPort.Limits limits = targetPort.limits();
    if (Integer.compareUnsigned(login.requestBytes(), limits.requestBytes()) > 0) {
      return Optional.of(LoginReject.REQUEST_TOO_LONG);
    }
    if ((login.formats() & ~limits.formats()) != 0) {
      return Optional.of(LoginReject.DESCRIPTOR_FORMAT);
    }
    Optional<AccessList> refusing =
        targetPort.allowed().filter(list -> !list.admits(from, login.initiator()));
    if (refusing.isPresent()) {
      driver.emit(new SrpEvent.SrpAccessDenied(refusing.get().mismatch(from, login.initiator())));
      // SRP has no reason for this, and Linux's target gives this one.
      return Optional.of(LoginReject.CHANNEL_LIMIT);
    }
    if (login.addsChannel() && limits.channels() == 1) {
      return Optional.of(LoginReject.NO_MULTI_CHANNEL);
    }
    return login.addsChannel() && channelsOf(login.initiator()).size() >= limits.channels()
        ? Optional.of(LoginReject.CHANNEL_LIMIT)
        : Optional.empty();
  }

  void admit(LoginRequest login, ConnectRequest request) {
    List<TargetChannel> earlier = channelsOf(login.initiator());
    if (!login.addsChannel()) {
      earlier.forEach(TargetChannel::close);
    }
    TargetPort.Limits limits = targetPort.limits();
    LoginResponse response =
        new LoginResponse(
            login.tag(),
            limits.queueDepth(),
            login.requestBytes(),
            ResponseIu.MOST_BYTES,
            limits.formats(),
            earlier.isEmpty()
                ? LoginResponse.Others.NONE
                : login.addsChannel() ? LoginResponse.Others.KEPT : LoginResponse.Others.CLOSED);
    Nexus nexus = nexuses.computeIfAbsent(login.initiator(), this::newNexus);
    nexus.channels.add(new TargetChannel(this, nexus, request, response));
  }

  void forget(Nexus nexus, TargetChannel channel) {
    if (nexus.channels.remove(channel) && nexus.channels.isEmpty()) {
      nexuses.remove(nexus.initiator);
    }
  }

  /** A copy, so that they may be closed. */
  List<TargetChannel> channels() {
    return nexuses.values().stream().flatMap(nexus -> nexus.channels.stream()).toList();
  }

  /** Ends every command for a volume that came by this port. */
  void clearTasks(Volume volume, boolean isReset) {
    lunsOf(volume).forEach(lun -> channels().forEach(channel -> channel.clearTasks(lun)));
    if (isReset) {
      raise(volume, Sense.WAS_RESET);
    }
  }

  /** Leaves a unit attention for every initiator that is logged in. */
  void raise(Volume volume, Sense attention) {
    lunsOf(volume).forEach(lun -> nexuses.values().forEach(nexus -> nexus.raise(lun, attention)));
  }

  /** A state may have changed while the initiator was away, and this makes Linux read it again. */
  private Nexus newNexus(PortId initiator) {
    Nexus nexus = new Nexus(initiator);
    if (hasAlua) {
      targetPort.luns().keySet().forEach(lun -> nexus.raise(lun, Sense.POWERED_ON));
    }
    return nexus;
  }

  private Stream<Integer> lunsOf(Volume volume) {
    return targetPort.luns().entrySet().stream()
        .filter(lun -> lun.getValue().equals(volume))
        .map(Map.Entry::getKey);
  }

  private List<TargetChannel> channelsOf(PortId initiator) {
    Nexus nexus = nexuses.get(initiator);
    return nexus == null ? List.of() : List.copyOf(nexus.channels);
  }
}
