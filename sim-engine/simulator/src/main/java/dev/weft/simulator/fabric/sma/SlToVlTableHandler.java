package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.LinkLayer;
import java.util.stream.IntStream;

final class SlToVlTableHandler implements AttributeHandler {
  /** A wildcard reads as the first of the ports that it stands for. */
  @Override
  public void get(Port arrival, int modifier, Struct data) {

    LinkLayer output = arrival.device().port(outputs(arrival, modifier)[0]).link();
    data.set(TableBlocks.LANE_MAP, 0, output.settings().laneMap(inputs(arrival, modifier)[0]));
  }

  @Override
  public int set(Port arrival, int modifier, Struct data) {

    int[] inputs = inputs(arrival, modifier);
    for (int output : outputs(arrival, modifier)) {
      for (int input : inputs) {
        arrival.device().port(output).link().setLaneMap(input, data.get(TableBlocks.LANE_MAP, 0));
      }
    }
    return MadStatus.OK;
  }

  @Override
  public boolean exists(Port arrival, int modifier) {
    return inputs(arrival, modifier).length > 0 && outputs(arrival, modifier).length > 0;
  }

  private static int[] inputs(Port arrival, int modifier) {
    Device device = arrival.device();
    return device.isSwitch()
        ? ports(device, (modifier >>> 8) & 0xFF, modifier & TableBlocks.ALL_INPUTS)
        : new int[] {0};
  }

  private static int[] outputs(Port arrival, int modifier) {
    Device device = arrival.device();
    return device.isSwitch()
        ? ports(device, modifier & 0xFF, modifier & TableBlocks.ALL_OUTPUTS)
        : new int[] {arrival.number()};
  }

  private static int[] ports(Device device, int number, int wildcard) {
    return (wildcard == 0 ? IntStream.of(number) : IntStream.iterate(0, port -> port + 1))
        .takeWhile(device::hasPort)
        .toArray();
  }
}
