package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.model.Parameter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands the MADs that end at a device to its agents, one at a time, or to software on a port. */
final class MadDelivery extends MadPacket.Stop {
  private final class SoftwareQueue extends MadPacket.Stop {
    private final Device.Software software;
    private long busyUntilPs;

    SoftwareQueue(Device.Software software) {
      this.software = software;
    }

    @Override
    void arrive(MadPacket packet) {
      if (software.take(packet.mad)) {
        device.discard(packet);
      } else {
        refuse(packet);
      }
    }
  }

  private final Device device;
  private final DeviceContext context;
  private final @Nullable SoftwareQueue[] softwareByPort;
  private final long agentPs;
  private final long softwarePs;
  private long agentBusyUntilPs;

  MadDelivery(Device device, DeviceContext context) {
    this.device = device;
    this.context = context;
    agentPs = device.parameters().picos(Parameter.AGENT_TIME);
    softwarePs = device.parameters().picos(Parameter.MAD_TIME);
    softwareByPort = new SoftwareQueue[device.isSwitch() ? 1 : device.node().portCount() + 1];
  }

  void attach(int endPort, Device.Software software) {
    softwareByPort[endPort] = new SoftwareQueue(software);
  }

  void tell(int endPort, Consumer<Device.Software> news) {
    SoftwareQueue queue = softwareByPort[endPort];
    if (queue != null) {
      device.scheduler().software(softwarePs, () -> news.accept(queue.software));
    }
  }

  void askPerformanceAgent(Mad request, Port port) {
    context.pma.answer(request, port);
  }

  void deliver(MadPacket packet) {
    if (device.hasFaults()) {
      device.faults().applyFaults(packet, MadFaults.AT_DESTINATION, this::enqueue);
    } else {
      enqueue(packet);
    }
  }

  private void enqueue(MadPacket packet) {
    Mad mad = packet.mad.remoteLid(packet.sourceLid);
    if (mad.isResponse() || (packet.kind == MadPacket.Kind.GMP && !hasAgentFor(mad))) {
      handToSoftware(packet);
    } else {
      agentBusyUntilPs = Math.max(agentBusyUntilPs, device.scheduler().nowPs()) + agentPs;
      device.scheduler().at(agentBusyUntilPs, packet.towards(this));
    }
  }

  private boolean hasAgentFor(Mad gmp) {
    return gmp.get(Mad.CLASS) == MadClass.PERFORMANCE
        || gmp.get(Mad.CLASS) == MadClass.CONGESTION_CONTROL
        || VendorAgent.takes(gmp, device.node());
  }

  @Override
  void arrive(MadPacket request) {
    Port arrival = device.port(request.arrivalPort);
    if (request.kind == MadPacket.Kind.GMP) {
      answerGmp(request, arrival);
    } else if (!device.isOn() || device.isSilent() || !arrival.endPort().admits(request.mad)) {
      device.discard(request);
    } else if (request.mad.get(Mad.METHOD) == Mad.TRAP_REPRESS) {
      arrival.traps().repress(request.mad);
      device.discard(request);
    } else {
      answer(request, device.hasFaults() ? this::answerDespiteFaults : context.sma, arrival);
    }
  }

  private void answerGmp(MadPacket request, Port arrival) {
    int managementClass = request.mad.get(Mad.CLASS);
    if (managementClass != MadClass.CONGESTION_CONTROL) {
      answer(
          request,
          managementClass == MadClass.PERFORMANCE ? context.pma : VendorAgent::answer,
          arrival);
    } else if (device.isOn() && CongestionAgent.admits(request.mad, arrival)) {
      answer(request, CongestionAgent::answer, arrival);
    } else {
      device.discard(request);
    }
  }

  private void answer(MadPacket request, Device.Agent agent, Port arrival) {
    if (agent.answer(request.mad, arrival)) {
      device.route(request);
    } else {
      handToSoftware(request);
    }
  }

  /** A refused Set is answered like a Get, with what the device holds. */
  private boolean answerDespiteFaults(Mad smp, Port arrival) {
    int status =
        smp.get(Mad.ATTRIBUTE) == Attribute.SM_INFO.id()
            ? MadStatus.OK
            : device.faults().refusalOf(smp, arrival);
    if (status == MadStatus.OK) {
      return context.sma.answer(smp, arrival);
    }
    context.sma.answer(smp.set(Mad.METHOD, Mad.GET), arrival);
    smp.set(Smp.STATUS, status);
    return true;
  }

  private void handToSoftware(MadPacket packet) {
    SoftwareQueue queue = softwareByPort[device.isSwitch() ? 0 : packet.arrivalPort];
    if (queue == null) {
      refuse(packet);
    } else {
      queue.busyUntilPs = Math.max(queue.busyUntilPs, device.scheduler().nowPs()) + softwarePs;
      device.scheduler().software(queue.busyUntilPs, packet.towards(queue));
    }
  }

  /** Linux answers a Get or a Set that no program has asked for, and drops anything else. */
  private void refuse(MadPacket packet) {
    Mad mad = packet.mad;
    int method = mad.get(Mad.METHOD);
    if (mad.isResponse() || (method != Mad.GET && method != Mad.SET)) {
      device.discard(packet);
      return;
    }
    if (packet.kind == MadPacket.Kind.SMP) {
      Smp.respond(mad, MadStatus.UNSUPPORTED_ATTRIBUTE);
    } else {
      mad.respond(MadStatus.UNSUPPORTED_ATTRIBUTE);
    }
    device.route(packet);
  }
}
