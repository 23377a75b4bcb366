package dev.weft.management.qos;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings, fitted to one kind of port.
 *
 * @param laneMap as in SLtoVLMappingTable
 * @param shortfall how the port will differ from what was asked, if its tables are too small
 */
public record PortTables(
    long laneMap,
    List<ArbitrationEntry> high,
    List<ArbitrationEntry> low,
    Optional<String> shortfall) {
  /** How many lanes a port runs, and how many entries its tables have. */
  public record Room(int lanes, int highTurns, int lowTurns) {

    /** A port that can have only one lane does not arbitrate. */
    public static Room of(Struct portInfo) {
      int most = portInfo.get(PortInfo.VL_CAP) > 1 ? ArbitrationEntry.MOST_IN_A_TABLE : 0;
      return new Room(
          Math.min(Qos.DATA_LANES, 1 << Math.max(0, portInfo.get(PortInfo.OPERATIONAL_VLS) - 1)),
          Math.min(most, portInfo.get(PortInfo.VL_ARBITRATION_HIGH_CAP)),
          Math.min(most, portInfo.get(PortInfo.VL_ARBITRATION_LOW_CAP)));
    }

    private int fold(int lane) {
      return lane == Qos.DROP ? lane : lane % lanes;
    }

    private List<ArbitrationEntry> fold(List<ArbitrationEntry> table) {
      return table.stream()
          .map(turn -> new ArbitrationEntry(fold(turn.lane()), turn.weight()))
          .toList();
    }
  }

  /** Folds lanes and truncates tables as OpenSM does, unless a lane would lose its weight. */
  public static PortTables fit(LaneSettings wanted, Room room) {
    List<Integer> lanes = wanted.laneMap().stream().map(room::fold).toList();
    long laneMap =
        lanes.stream().mapToLong(lane -> lane).reduce(0, (map, lane) -> (map << 4) | lane);
    List<ArbitrationEntry> allHigh = room.fold(wanted.high());
    List<ArbitrationEntry> allLow = room.fold(wanted.low());
    List<ArbitrationEntry> high = first(room.highTurns, allHigh);
    List<ArbitrationEntry> low = first(room.lowTurns, allLow);
    boolean losesWeight =
        Stream.concat(
                wanted.high().stream().skip(room.highTurns),
                wanted.low().stream().skip(room.lowTurns))
            .anyMatch(turn -> turn.weight() > 0 && turn.lane() < room.lanes);
    List<Integer> weighted = lanes.stream().filter(lane -> serves(allHigh, allLow, lane)).toList();
    boolean arbitrates = room.highTurns + room.lowTurns > 0;
    return !arbitrates || (!losesWeight && starved(weighted, high, low).isEmpty())
        ? new PortTables(laneMap, high, low, Optional.empty())
        : squeeze(wanted, room, weighted, laneMap);
  }

  /** One entry for each lane. High entries that still do not fit go to the low table. */
  private static PortTables squeeze(
      LaneSettings wanted, Room room, List<Integer> lanes, long laneMap) {
    List<ArbitrationEntry> allHigh = merge(room.fold(wanted.high()).stream(), lanes);
    List<ArbitrationEntry> allLow =
        merge(
            Stream.concat(room.fold(wanted.low()).stream(), allHigh.stream().skip(room.highTurns)),
            lanes);
    List<ArbitrationEntry> high = first(room.highTurns, allHigh);
    List<ArbitrationEntry> low = first(room.lowTurns, allLow);
    String where =
        " on ports like this, with room for %d high and %d low arbitration entries"
            .formatted(room.highTurns, room.lowTurns);
    Optional<String> shortfall =
        starved(lanes, high, low)
            .map(lane -> lane + " gets no turn")
            .or(() -> firstCut(allHigh, room.highTurns).map(lane -> lane + " has low priority"))
            .or(() -> firstCut(allLow, room.lowTurns).map(lane -> lane + " gets no low turn"))
            .map(effect -> "VL " + effect + where);
    return new PortTables(laneMap, high, low, shortfall);
  }

  /** Adds up the weights of each lane in use, and scales them all down if one is then too large. */
  private static List<ArbitrationEntry> merge(Stream<ArbitrationEntry> turns, List<Integer> lanes) {
    Map<Integer, Integer> sums = new LinkedHashMap<>();
    turns
        .filter(turn -> turn.weight() > 0 && lanes.contains(turn.lane()))
        .forEach(turn -> sums.merge(turn.lane(), turn.weight(), Integer::sum));
    int largest = sums.values().stream().reduce(ArbitrationEntry.MAX_WEIGHT, Math::max);
    return sums.entrySet().stream()
        .map(
            sum ->
                new ArbitrationEntry(
                    sum.getKey(),
                    Math.max(1, sum.getValue() * ArbitrationEntry.MAX_WEIGHT / largest)))
        .toList();
  }

  private static Optional<Integer> starved(
      List<Integer> lanes, List<ArbitrationEntry> high, List<ArbitrationEntry> low) {
    return lanes.stream().filter(lane -> lane != Qos.DROP && !serves(high, low, lane)).findFirst();
  }

  private static boolean serves(List<ArbitrationEntry> high, List<ArbitrationEntry> low, int lane) {
    return ArbitrationEntry.serves(high, lane) || ArbitrationEntry.serves(low, lane);
  }

  private static Optional<Integer> firstCut(List<ArbitrationEntry> table, int room) {
    return table.stream().skip(room).findFirst().map(ArbitrationEntry::lane);
  }

  private static List<ArbitrationEntry> first(int count, List<ArbitrationEntry> table) {
    return table.subList(0, Math.min(count, table.size()));
  }
}
