package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.FactorySettings;
import dev.weft.simulator.fabric.device.Port;

final class PartitionTableHandler implements AttributeHandler {
  @Override
  public void get(Port arrival, int modifier, Struct data) {
    Port port = addressed(arrival, modifier);

    for (int i = 0; i < TableBlocks.P_KEYS.length(); i++) {
      data.set(TableBlocks.P_KEYS, i, port.partitions().get(firstEntry(modifier) + i));
    }
  }

  @Override
  public int set(Port arrival, int modifier, Struct data) {
    Port port = addressed(arrival, modifier);

    port.setPartitions(port.partitions().with(block(modifier), data));
    return MadStatus.OK;
  }

  @Override
  public boolean exists(Port arrival, int modifier) {
    Device device = arrival.device();
    int number = AttributeHandler.addressedPort(arrival, modifier >>> 16);
    int capacity =
        device.isSwitch() && number != 0
            ? FactorySettings.SWITCH_PORT_P_KEYS
            : FactorySettings.END_PORT_P_KEYS;
    return device.hasPort(number) && firstEntry(modifier) < capacity;
  }

  private static Port addressed(Port arrival, int modifier) {
    return arrival.device().port(AttributeHandler.addressedPort(arrival, modifier >>> 16));
  }

  private static int firstEntry(int modifier) {
    return block(modifier) * TableBlocks.P_KEYS.length();
  }

  private static int block(int modifier) {
    return modifier & 0xFFFF;
  }
}
