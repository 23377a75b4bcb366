package dev.weft.simulator.host.srp.targets;

import dev.weft.management.event.Event;
import dev.weft.management.mad.smp.Capability;
import dev.weft.simulator.fabric.device.CapabilityMask;
import dev.weft.simulator.host.cm.ConnectRequest;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.host.srp.iu.Iu;
import dev.weft.simulator.host.srp.iu.LoginReject;
import dev.weft.simulator.host.srp.iu.LoginRequest;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.Optional;

/** The target software of one port, from one boot to the next. It decides on logins. */
final class TargetDriver {
  final SrpTargets targets;
  final HostProcess process;

  private final PortRef port;
  private final List<TargetService> services;
  private boolean isEnabled = true;

  TargetDriver(
      SrpTargets targets, PortRef port, List<TargetPort> targetPorts, HostProcess process) {
    this.targets = targets;
    this.port = port;
    this.process = process;
    HostContext context = targets.context;
    services = targetPorts.stream().map(targetPort -> new TargetService(this, targetPort)).toList();
    process.onKill(
        () -> services.forEach(service -> service.channels().forEach(TargetChannel::endRetries)));
    new DeviceManagementAgent(context.topology().node(port), targetPorts).listenOn(process.port());
    CapabilityMask.show(context.hostPort(port).port(), Capability.DEVICE_MANAGEMENT, true);
    targetPorts.stream()
        .map(TargetPort::serviceId)
        .distinct()
        .forEach(id -> context.hostPort(port).cm().listen(id, request -> consider(id, request)));
  }

  List<TargetService> services() {
    return services;
  }

  void setEnabled(boolean newState) {
    isEnabled = newState;
    if (!isEnabled) {
      services.forEach(service -> service.channels().forEach(TargetChannel::logOut));
    }
  }

  void emit(Event event) {
    targets.context.emit(port, event);
  }

  private void consider(long serviceId, ConnectRequest request) {
    byte[] unit = request.privateData().toByteArray();
    LoginRequest login = LoginRequest.of(unit);
    Optional<TargetService> service =
        services.stream()
            .filter(
                each ->
                    each.targetPort.serviceId() == serviceId
                        && each.targetPort.id().equals(login.target()))
            .findFirst();
    Optional<LoginReject> reject;
    if (Iu.opcode(unit) != Iu.LOGIN_REQUEST
        || Integer.compareUnsigned(login.requestBytes(), LoginRequest.BYTES) < 0) {
      reject = Optional.of(LoginReject.CANNOT_ESTABLISH);
    } else if (!isEnabled) {
      reject = Optional.of(LoginReject.NO_RESOURCES);
    } else if (service.isEmpty()) {
      reject = Optional.of(LoginReject.WRONG_TARGET);
    } else {
      reject = service.get().objection(login, request.path().destination());
    }
    int formats = service.orElse(services.get(0)).targetPort.limits().formats();
    reject.ifPresentOrElse(
        reason -> request.reject(Iu.asPrivateData(reason.toBytes(login.tag(), formats))),
        () -> service.orElseThrow().admit(login, request));
  }
}
