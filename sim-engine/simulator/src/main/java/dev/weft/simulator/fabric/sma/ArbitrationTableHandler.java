package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.LinkLayer;
import org.jspecify.annotations.Nullable;

final class ArbitrationTableHandler implements Handler {
  @Override
  public int get(Port arrival, int modifier, Struct data) {
    LinkLayer link = addressed(arrival, modifier);
    if (link == null) {
      return MadStatus.INVALID_VALUE;
    }
    data.copyFrom(link.settings().arbitration(isHigh(modifier)));
    return MadStatus.OK;
  }

  @Override
  public int set(Port arrival, int modifier, Struct data) {
    LinkLayer link = addressed(arrival, modifier);
    if (link == null) {
      return MadStatus.INVALID_VALUE;
    }
    link.setArbitration(isHigh(modifier), data);
    return MadStatus.OK;
  }

  /** Each priority's entries fit its first block, so the two second blocks do not exist. */
  private static @Nullable LinkLayer addressed(Port arrival, int modifier) {
    int port = Handler.addressedPort(arrival, modifier & 0xFFFF);
    boolean exists = isHigh(modifier) || modifier >>> 16 == TableBlocks.LOW_PRIORITY_BLOCK;
    Device device = arrival.device();
    return exists && device.hasPort(port) && !device.port(port).isBasePort0()
        ? device.port(port).link()
        : null;
  }

  private static boolean isHigh(int modifier) {
    return modifier >>> 16 == TableBlocks.HIGH_PRIORITY_BLOCK;
  }
}
