package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.simulator.fabric.congestion.AdapterCongestion;
import dev.weft.simulator.fabric.congestion.CongestionRegisters;
import dev.weft.simulator.fabric.congestion.SwitchCongestion;
import java.util.stream.IntStream;

/** The agent of congestion control, which every device runs. */
final class CongestionAgent {
  private CongestionAgent() {}

  static boolean admits(Mad request, Port arrival) {
    return registersOf(arrival.endPort()).admits(request, arrival.link().nowPs());
  }

  static boolean answer(Mad request, Port arrival) {
    request.respond(handle(request, arrival.endPort()));
    return true;
  }

  private static int handle(Mad request, Port endPort) {
    if (request.get(Mad.BASE_VERSION) != Mad.VERSION
        || request.get(Mad.CLASS_VERSION) != Cc.VERSION) {
      return MadStatus.BAD_VERSION;
    }
    int method = request.get(Mad.METHOD);
    if (method != Mad.GET && method != Mad.SET) {
      return MadStatus.UNSUPPORTED_METHOD;
    }
    CcAttribute attribute = CcAttribute.of(request).orElse(null);
    if (attribute == null) {
      return MadStatus.UNSUPPORTED_ATTRIBUTE;
    }
    CongestionRegisters registers = registersOf(endPort);
    int modifier = request.get(Mad.MODIFIER);
    Struct data = attribute.in(request);
    int status = method == Mad.SET ? registers.set(attribute, modifier, data) : MadStatus.OK;
    data.fill(0);
    return status == MadStatus.OK
        ? registers.get(attribute, modifier, data, endPort.link().nowPs())
        : status;
  }

  private static CongestionRegisters registersOf(Port endPort) {
    Device device = endPort.device();
    if (endPort.congestion == null) {
      endPort.congestion =
          device.isSwitch()
              ? new SwitchCongestion(
                  IntStream.rangeClosed(0, device.node().portCount())
                      .mapToObj(number -> device.port(number).link())
                      .toList(),
                  device.random().split())
              : new AdapterCongestion(endPort.link());
    }
    return endPort.congestion;
  }
}
