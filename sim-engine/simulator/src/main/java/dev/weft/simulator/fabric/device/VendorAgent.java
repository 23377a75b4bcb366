package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.GeneralInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.MlnxExtPortInfo;
import dev.weft.topology.Node;

/** The agent of Mellanox's vendor class. It tells the firmware, and nothing else. */
final class VendorAgent {
  private VendorAgent() {}

  static boolean takes(Mad request, Node node) {
    return request.get(Mad.CLASS) == MadClass.MELLANOX
        && MlnxExtPortInfo.isOfferedBy(node.vendorId());
  }

  static boolean answer(Mad request, Port arrival) {
    request.respond(handle(request, arrival.device().node()));
    return true;
  }

  private static int handle(Mad request, Node node) {
    if (request.get(Mad.BASE_VERSION) != Mad.VERSION
        || request.get(Mad.CLASS_VERSION) != GeneralInfo.CLASS_VERSION) {
      return MadStatus.BAD_VERSION;
    }
    int method = request.get(Mad.METHOD);
    if (method != Mad.GET) {
      return method == Mad.SET ? MadStatus.UNSUPPORTED_ATTRIBUTE : MadStatus.UNSUPPORTED_METHOD;
    }
    Struct data = GeneralInfo.data(request);
    switch (request.get(Mad.ATTRIBUTE)) {
      case ClassPortInfo.ATTRIBUTE -> {
        data.fill(0);
        data.set(ClassPortInfo.BASE_VERSION, Mad.VERSION)
            .set(ClassPortInfo.CLASS_VERSION, GeneralInfo.CLASS_VERSION);
      }
      case GeneralInfo.ATTRIBUTE -> GeneralInfo.write(data, node.deviceId(), node.firmware());
      default -> {
        return MadStatus.UNSUPPORTED_ATTRIBUTE;
      }
    }
    return MadStatus.OK;
  }
}
