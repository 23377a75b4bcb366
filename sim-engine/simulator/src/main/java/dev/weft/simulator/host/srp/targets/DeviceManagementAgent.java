package dev.weft.simulator.host.srp.targets;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.dm.Dm;
import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.management.mad.dm.IoUnitInfo;
import dev.weft.management.mad.dm.ServiceEntries;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.topology.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The device management agent of one port, which describes its I/O unit. Its controllers fill the
 * slots in the order written.
 */
final class DeviceManagementAgent {
  /** As 4.096 µs × 2^n. This and the codes below are those of Linux's ib_srpt. */
  private static final int RESPONSE_TIME = 20;

  private static final int SRP_SUBCLASS = 0x609E;
  private static final int SRP_PROTOCOL = 0x0108;
  private static final int SENDS_AND_RDMA_FROM_CONTROLLER = 0x01 | 0x02 | 0x08 | 0x20;

  private final Node adapter;
  private final Struct unit = Dm.data(new Mad());
  private final List<List<TargetPort>> controllers;

  DeviceManagementAgent(Node adapter, List<TargetPort> targetPorts) {
    this.adapter = adapter;
    Map<Long, List<TargetPort>> byGuid = new LinkedHashMap<>();
    for (TargetPort each : targetPorts) {
      byGuid.computeIfAbsent(each.controllerGuid(), unseen -> new ArrayList<>()).add(each);
    }
    controllers = List.copyOf(byGuid.values());
    unit.set(IoUnitInfo.CHANGE_ID, 1).set(IoUnitInfo.MAX_CONTROLLERS, controllers.size());
    for (int index = 0; index < IoUnitInfo.SLOTS.length(); index++) {
      unit.set(
          IoUnitInfo.SLOTS,
          index,
          index < controllers.size() ? IoUnitInfo.PRESENT : IoUnitInfo.NO_SLOT);
    }
  }

  void listenOn(MadPort port) {
    port.listen(
        MadClass.DEVICE_MANAGEMENT,
        request -> port.send(request.respond(answer(request)), 0),
        Mad.GET,
        Mad.SET);
  }

  private int answer(Mad request) {
    if (request.get(Mad.BASE_VERSION) != Mad.VERSION
        || request.get(Mad.CLASS_VERSION) != Dm.VERSION) {
      return MadStatus.BAD_VERSION;
    }
    if (request.get(Mad.METHOD) != Mad.GET) {
      return MadStatus.UNSUPPORTED_ATTRIBUTE;
    }
    Struct data = Dm.data(request);
    data.fill(0);
    int modifier = request.get(Mad.MODIFIER);
    return switch (request.get(Mad.ATTRIBUTE)) {
      case ClassPortInfo.ATTRIBUTE -> describeClass(data);
      case IoUnitInfo.ATTRIBUTE -> describeUnit(data);
      case IoControllerProfile.ATTRIBUTE -> describeController(modifier, data);
      case ServiceEntries.ATTRIBUTE -> listServices(ServiceEntries.Range.of(modifier), data);
      default -> MadStatus.UNSUPPORTED_ATTRIBUTE;
    };
  }

  private static int describeClass(Struct data) {
    data.set(ClassPortInfo.BASE_VERSION, Mad.VERSION)
        .set(ClassPortInfo.CLASS_VERSION, Dm.VERSION)
        .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME);
    return MadStatus.OK;
  }

  private int describeUnit(Struct data) {
    data.copyFrom(unit);
    return MadStatus.OK;
  }

  private int describeController(int slot, Struct data) {
    List<TargetPort> services = servicesIn(slot);
    if (services.isEmpty()) {
      return MadStatus.INVALID_VALUE;
    }
    TargetPort first = services.get(0);
    data.set(IoControllerProfile.GUID, first.controllerGuid())
        .set(IoControllerProfile.VENDOR_ID, adapter.vendorId())
        .set(IoControllerProfile.DEVICE_ID, adapter.deviceId())
        .set(IoControllerProfile.SUBSYSTEM_VENDOR_ID, adapter.vendorId())
        .set(IoControllerProfile.IO_CLASS, first.ioClass())
        .set(IoControllerProfile.IO_SUBCLASS, SRP_SUBCLASS)
        .set(IoControllerProfile.PROTOCOL, SRP_PROTOCOL)
        .set(IoControllerProfile.PROTOCOL_VERSION, 1)
        .set(IoControllerProfile.SEND_QUEUE_DEPTH, first.limits().queueDepth())
        .set(IoControllerProfile.RDMA_READ_DEPTH, QpAttributes.MOST_READS)
        .set(IoControllerProfile.SEND_SIZE, first.limits().requestBytes())
        .set(IoControllerProfile.RDMA_SIZE, first.limits().transferBytes())
        .set(IoControllerProfile.OPERATIONS, SENDS_AND_RDMA_FROM_CONTROLLER)
        .set(IoControllerProfile.SERVICE_ENTRIES, services.size());
    IoControllerProfile.id(data, first.title());
    return MadStatus.OK;
  }

  private int listServices(ServiceEntries.Range range, Struct data) {
    List<TargetPort> services = servicesIn(range.slot());
    if (range.count() < 1
        || range.count() > ServiceEntries.PER_MAD
        || range.last() >= services.size()) {
      return MadStatus.INVALID_VALUE;
    }
    for (int index = 0; index < range.count(); index++) {
      TargetPort service = services.get(range.first() + index);
      ServiceEntries.write(
          data, index, ServiceEntries.srpName(service.idExtension()), service.serviceId());
    }
    return MadStatus.OK;
  }

  private List<TargetPort> servicesIn(int slot) {
    return slot >= 1 && slot <= controllers.size() ? controllers.get(slot - 1) : List.of();
  }
}
