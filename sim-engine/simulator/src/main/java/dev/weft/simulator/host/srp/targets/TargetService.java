package dev.weft.simulator.host.srp.targets;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.cm.ConnectRequest;
import dev.weft.simulator.host.scsi.DeviceServer;
import dev.weft.simulator.host.scsi.LogicalUnit;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.iu.LoginReject;
import dev.weft.simulator.host.srp.iu.LoginRequest;
import dev.weft.simulator.host.srp.iu.LoginResponse;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** One SRP target port at work, and the channels that initiators have to it. */
final class TargetService {
  final TargetDriver driver;
  final TargetPort targetPort;
  final DeviceServer server;

  private final Map<PortId, List<TargetChannel>> channelsByInitiator = new LinkedHashMap<>();

  TargetService(TargetDriver driver, TargetPort targetPort) {
    this.driver = driver;
    this.targetPort = targetPort;
    SortedMap<Integer, LogicalUnit> units = new TreeMap<>();
    targetPort.luns().forEach((lun, volume) -> units.put(lun, driver.targets.unit(volume.name())));
    server = new DeviceServer(units, targetPort.id());
  }

  Optional<LoginReject> objection(LoginRequest login, Gid from) {
    TargetPort.Limits limits = targetPort.limits();
    if (Integer.compareUnsigned(login.requestBytes(), limits.requestBytes()) > 0) {
      return Optional.of(LoginReject.REQUEST_TOO_LONG);
    }
    if ((login.formats() & ~limits.formats()) != 0) {
      return Optional.of(LoginReject.DESCRIPTOR_FORMAT);
    }
    if (targetPort.allowed().filter(guids -> !guids.contains(from.guid())).isPresent()) {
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
    channelsByInitiator
        .computeIfAbsent(login.initiator(), unseen -> new ArrayList<>(1))
        .add(new TargetChannel(this, login.initiator(), request, response));
  }

  void forget(PortId initiator, TargetChannel channel) {
    channelsByInitiator.computeIfPresent(
        initiator,
        (id, channels) -> channels.remove(channel) && channels.isEmpty() ? null : channels);
  }

  /** A copy, so that they may be closed. */
  List<TargetChannel> channels() {
    return channelsByInitiator.values().stream().flatMap(List::stream).toList();
  }

  /** Ends every command for a volume that came by this port. */
  void clearTasks(Volume volume, boolean isReset) {
    for (Map.Entry<Integer, Volume> lun : targetPort.luns().entrySet()) {
      if (lun.getValue().equals(volume)) {
        channels().forEach(channel -> channel.clearTasks(lun.getKey(), isReset));
      }
    }
  }

  private List<TargetChannel> channelsOf(PortId initiator) {
    return List.copyOf(channelsByInitiator.getOrDefault(initiator, List.of()));
  }
}
