package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.simulator.fabric.device.Port;

final class NodeDescriptionHandler implements Handler {
  @Override
  public int get(Port arrival, int modifier, Struct data) {
    NodeDescription.write(data, arrival.device().node().description());
    return MadStatus.OK;
  }
}
