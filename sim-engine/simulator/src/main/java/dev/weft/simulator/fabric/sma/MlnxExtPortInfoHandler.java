package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.MlnxExtPortInfo;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Node;
import dev.weft.topology.Speed;

final class MlnxExtPortInfoHandler extends PortHandler {
  static boolean isOn(Node node) {
    return MlnxExtPortInfo.isOfferedBy(node.vendorId());
  }

  @Override
  void read(Port port, Port arrival, Struct data) {
    boolean active = port.rate().filter(rate -> rate.speed() == Speed.FDR10).isPresent();
    data.set(MlnxExtPortInfo.SPEED_SUPPORTED, fdr10If(port.supportsFdr10()))
        .set(MlnxExtPortInfo.SPEED_ENABLED, fdr10If(port.isFdr10Enabled()))
        .set(MlnxExtPortInfo.SPEED_ACTIVE, fdr10If(active));
  }

  @Override
  boolean write(Port port, Struct data) {
    int enabled = data.get(MlnxExtPortInfo.SPEED_ENABLED);
    if ((enabled & ~fdr10If(port.supportsFdr10())) != 0) {
      return false;
    }
    port.enableFdr10(enabled != 0);
    return true;
  }

  private static int fdr10If(boolean condition) {
    return condition ? MlnxExtPortInfo.FDR10 : 0;
  }
}
