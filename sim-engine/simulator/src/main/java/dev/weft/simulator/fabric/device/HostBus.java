package dev.weft.simulator.fabric.device;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.model.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * One direction of the path between an end port and its host's memory, if that is slower than the
 * link.
 */
final class HostBus {
  private final double psPerByte;
  private long freePs;

  private HostBus(double megabits) {
    psPerByte = Byte.SIZE * 1e6 / megabits;
  }

  /** Null if the host sets no limit. */
  static @Nullable HostBus of(Device device) {
    double megabits = device.parameters().get(Parameter.HOST_BANDWIDTH);
    return device.isSwitch() || Double.isInfinite(megabits) ? null : new HostBus(megabits);
  }

  /** Returns when a packet's payload gets its turn. */
  long book(DataPacket packet, long nowPs) {
    if (packet.overtakes) {
      return nowPs;
    }
    long startPs = Math.max(freePs, nowPs);
    freePs = startPs + Math.round(psPerByte * packet.payloadBytes());
    return startPs;
  }
}
