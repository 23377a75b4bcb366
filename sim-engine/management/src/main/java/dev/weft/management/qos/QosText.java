package dev.weft.management.qos;

import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes QoS settings as the {@code qos} section of a fabric file. */
public final class QosText {
  private QosText() {}

  /** The plain keys have the adapters' settings, and other kinds of port have those that differ. */
  public static Tree section(Qos qos) {
    Fields section = new Fields();
    Map<String, String> usual = options(qos.at(PortKind.CA));
    usual.forEach(section::put);
    for (PortKind kind : PortKind.values()) {
      Map<String, String> own = options(qos.at(kind));
      own.entrySet().removeAll(usual.entrySet());
      own.forEach((name, value) -> section.put(kind.prefix() + name, value));
    }
    return section
        .put(QosSection.TOWARDS_SWITCH.name(), qos.lifetimes().towardsSwitch())
        .put(QosSection.TOWARDS_HOST.name(), qos.lifetimes().towardsHost())
        .toTree();
  }

  private static Map<String, String> options(LaneSettings lanes) {
    Map<String, String> options = new LinkedHashMap<>();
    options.put(LaneOptions.MAX_LANES.name(), String.valueOf(lanes.maxLanes()));
    options.put(
        LaneOptions.LANE_MAP.name(),
        lanes.laneMap().stream().map(String::valueOf).collect(Collectors.joining(",")));
    options.put(LaneOptions.HIGH_LIMIT.name(), String.valueOf(lanes.highLimit()));
    putTable(LaneOptions.HIGH.name(), lanes.high(), options);
    putTable(LaneOptions.LOW.name(), lanes.low(), options);
    return options;
  }

  /** A port that does not arbitrate has no table. */
  private static void putTable(
      String name, List<ArbitrationEntry> table, Map<String, String> options) {
    if (!table.isEmpty()) {
      options.put(
          name,
          table.stream()
              .map(turn -> turn.lane() + ":" + turn.weight())
              .collect(Collectors.joining(",")));
    }
  }
}
