package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.LinkLayer;

final class ArbitrationTableHandler implements AttributeHandler {
  @Override
  public void get(Port arrival, int modifier, Struct data) {

    data.copyFrom(link(arrival, modifier).settings().arbitration(isHigh(modifier)));
  }

  @Override
  public int set(Port arrival, int modifier, Struct data) {

    link(arrival, modifier).setArbitration(isHigh(modifier), data);
    return MadStatus.OK;
  }

  /** Each priority's entries fit its first block, so the two second blocks do not exist. */
  @Override
  public boolean exists(Port arrival, int modifier) {
    int port = AttributeHandler.addressedPort(arrival, modifier & 0xFFFF);
    boolean isBlock = isHigh(modifier) || modifier >>> 16 == TableBlocks.LOW_PRIORITY_BLOCK;
    return isBlock && arrival.device().hasPort(port) && !arrival.device().port(port).isBasePort0();
  }

  private static LinkLayer link(Port arrival, int modifier) {
    return arrival.device().port(AttributeHandler.addressedPort(arrival, modifier & 0xFFFF)).link();
  }

  private static boolean isHigh(int modifier) {
    return modifier >>> 16 == TableBlocks.HIGH_PRIORITY_BLOCK;
  }
}
