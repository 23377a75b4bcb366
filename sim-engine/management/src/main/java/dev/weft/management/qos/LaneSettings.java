package dev.weft.management.qos;

import java.util.List;

/**
 * What one kind of port is to do with its data lanes.
 *
 * @param laneMap the lane of each of the 16 service levels
 * @param maxLanes 1, 2, 4, 8 or 15
 */
public record LaneSettings(
    List<Integer> laneMap,
    List<ArbitrationEntry> high,
    List<ArbitrationEntry> low,
    int highLimit,
    int maxLanes) {
  /** {@link #maxLanes} as PortInfo's OperationalVLs has it. */
  public int maxLanesCode() {
    return Integer.SIZE - Integer.numberOfLeadingZeros(maxLanes - 1) + 1;
  }

  public boolean drops(int serviceLevel) {
    return laneMap.get(serviceLevel) == Qos.DROP;
  }
}
