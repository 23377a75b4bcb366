package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.FactorySettings;
import dev.weft.simulator.fabric.device.Port;
import org.jspecify.annotations.Nullable;

final class PartitionTableHandler implements Handler {
  @Override
  public int get(Port arrival, int modifier, Struct data) {
    Port port = addressed(arrival, modifier);
    if (port == null) {
      return MadStatus.INVALID_VALUE;
    }
    for (int i = 0; i < TableBlocks.P_KEYS.length(); i++) {
      data.set(TableBlocks.P_KEYS, i, port.partitions().get(firstEntry(modifier) + i));
    }
    return MadStatus.OK;
  }

  @Override
  public int set(Port arrival, int modifier, Struct data) {
    Port port = addressed(arrival, modifier);
    if (port == null) {
      return MadStatus.INVALID_VALUE;
    }
    port.setPartitions(port.partitions().with(block(modifier), data));
    return MadStatus.OK;
  }

  private static @Nullable Port addressed(Port arrival, int modifier) {
    Device device = arrival.device();
    int number = Handler.addressedPort(arrival, modifier >>> 16);
    int capacity =
        device.isSwitch() && number != 0
            ? FactorySettings.SWITCH_PORT_P_KEYS
            : FactorySettings.END_PORT_P_KEYS;
    return device.hasPort(number) && firstEntry(modifier) < capacity ? device.port(number) : null;
  }

  private static int firstEntry(int modifier) {
    return block(modifier) * TableBlocks.P_KEYS.length();
  }

  private static int block(int modifier) {
    return modifier & 0xFFFF;
  }
}
