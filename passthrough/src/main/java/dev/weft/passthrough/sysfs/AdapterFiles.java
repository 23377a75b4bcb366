package dev.weft.passthrough.sysfs;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.LiveFabric;
import dev.weft.topology.EndPort;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * An adapter at one instant, in the names and formats of Linux's ib_core and mlx5_ib. It is read on
 * the engine's thread, and any thread can turn it into text.
 */
record AdapterFiles(SysfsAdapter adapter, List<PortStatus> ports) {
  /** Copies of a port's registers. */
  record PortStatus(
      int number,
      Struct info,
      Rate rate,
      LongList guids,
      IntList partitionKeys,
      Map<Counter, Long> counters) {}

  private static final HexFormat HEX = HexFormat.of();
  private static final List<String> STATES =
      List.of("NOP", "DOWN", "INIT", "ARMED", "ACTIVE", "ACTIVE_DEFER");
  private static final List<String> PHYSICAL_STATES =
      List.of(
          "<unknown>",
          "Sleep",
          "Polling",
          "Disabled",
          "PortConfigurationTraining",
          "LinkUp",
          "LinkErrorRecovery",
          "Phy Test");

  /** Linux reads these from PortCountersExtended. */
  private static final Map<String, Counter> WIDE_COUNTERS =
      Map.of(
          "port_xmit_data",
          Counter.TRANSMIT_WORDS,
          "port_rcv_data",
          Counter.RECEIVE_WORDS,
          "port_xmit_packets",
          Counter.TRANSMIT_PACKETS,
          "port_rcv_packets",
          Counter.RECEIVE_PACKETS,
          "unicast_xmit_packets",
          Counter.UNICAST_TRANSMIT_PACKETS,
          "unicast_rcv_packets",
          Counter.UNICAST_RECEIVE_PACKETS,
          "multicast_xmit_packets",
          Counter.MULTICAST_TRANSMIT_PACKETS,
          "multicast_rcv_packets",
          Counter.MULTICAST_RECEIVE_PACKETS);

  /** Linux reads these from PortCounters, where they stick at their largest values. */
  private static final Map<String, Counter> NARROW_COUNTERS =
      Map.ofEntries(
          Map.entry("symbol_error", Counter.SYMBOL_ERRORS),
          Map.entry("link_error_recovery", Counter.LINK_RECOVERIES),
          Map.entry("link_downed", Counter.LINK_DOWNED),
          Map.entry("port_rcv_errors", Counter.RECEIVE_ERRORS),
          Map.entry("port_rcv_remote_physical_errors", Counter.REMOTE_PHYSICAL_ERRORS),
          Map.entry("port_rcv_switch_relay_errors", Counter.SWITCH_RELAY_ERRORS),
          Map.entry("port_xmit_discards", Counter.TRANSMIT_DISCARDS),
          Map.entry("port_xmit_constraint_errors", Counter.TRANSMIT_CONSTRAINT_ERRORS),
          Map.entry("port_rcv_constraint_errors", Counter.RECEIVE_CONSTRAINT_ERRORS),
          Map.entry("local_link_integrity_errors", Counter.LINK_INTEGRITY_ERRORS),
          Map.entry("excessive_buffer_overrun_errors", Counter.BUFFER_OVERRUNS),
          Map.entry("VL15_dropped", Counter.VL15_DROPPED),
          Map.entry("port_xmit_wait", Counter.TRANSMIT_WAIT));

  static AdapterFiles read(SysfsAdapter adapter, LiveFabric fabric) {
    List<PortStatus> ports = new ArrayList<>();
    for (EndPort port : adapter.node().endPorts()) {
      PortRef place = new PortRef(adapter.index(), port.number());
      ports.add(
          new PortStatus(
              port.number(),
              fabric.portInfo(place),
              fabric.shownRate(place),
              LongList.of(fabric.guids(place)),
              IntList.of(fabric.partitionKeys(place)),
              fabric.counters(place)));
    }
    return new AdapterFiles(adapter, ports);
  }

  /** Gives each file's path below the sysfs root, and its one line. */
  void forEach(BiConsumer<String, String> file) {
    Node node = adapter.node();
    String folder = "class/infiniband/" + adapter.name() + "/";
    String kind =
        switch (node.kind()) {
          case CA -> "CA";
          case SWITCH -> "switch";
          case ROUTER -> "router";
        };
    file.accept(folder + "node_type", NodeInfo.nodeType(node.kind()) + ": " + kind);
    file.accept(folder + "node_guid", guid(node.guid()));
    file.accept(folder + "sys_image_guid", guid(node.systemImageGuid()));
    file.accept(folder + "node_desc", node.description());
    file.accept(folder + "hca_type", "MT" + node.deviceId());
    file.accept(folder + "hw_rev", "0");
    file.accept(folder + "fw_ver", node.firmware().version());
    String psid = node.firmware().psid();
    file.accept(folder + "board_id", psid.isEmpty() ? "simulated" : psid);
    for (PortStatus port : ports) {
      String portFolder = folder + "ports/" + port.number + "/";
      showLink(port, portFolder, file);
      showTables(port, portFolder, file);
      showCounters(port, portFolder, file);
    }
  }

  private static void showLink(PortStatus port, String folder, BiConsumer<String, String> file) {
    Struct info = port.info;
    int state = info.get(PortInfo.STATE);
    int physicalState = info.get(PortInfo.PHYSICAL_STATE);
    file.accept(folder + "state", state + ": " + STATES.get(state));
    file.accept(folder + "phys_state", physicalState + ": " + PHYSICAL_STATES.get(physicalState));
    file.accept(folder + "rate", rate(port.rate));
    file.accept(folder + "link_layer", "InfiniBand");
    file.accept(folder + "lid", "0x" + Integer.toHexString(info.get(PortInfo.LID)));
    file.accept(folder + "lid_mask_count", Integer.toString(info.get(PortInfo.LMC)));
    file.accept(folder + "sm_lid", "0x" + Integer.toHexString(info.get(PortInfo.SM_LID)));
    file.accept(folder + "sm_sl", Integer.toString(info.get(PortInfo.SM_SL)));
    file.accept(folder + "cap_mask", "0x" + HEX.toHexDigits(info.get(PortInfo.CAPABILITIES)));
  }

  private static void showTables(PortStatus port, String folder, BiConsumer<String, String> file) {
    for (int i = 0; i < port.guids.size(); i++) {
      long guid = port.guids.getLong(i);
      long prefix = guid == 0 ? 0 : port.info.getLong(PortInfo.GID_PREFIX);
      file.accept(folder + "gids/" + i, guid(prefix) + ":" + guid(guid));
    }
    file.accept(folder + "gid_attrs/types/0", "IB/RoCE v1");
    for (int i = 0; i < port.partitionKeys.size(); i++) {
      file.accept(
          folder + "pkeys/" + i, "0x" + HEX.toHexDigits((short) port.partitionKeys.getInt(i)));
    }
  }

  private static void showCounters(
      PortStatus port, String folder, BiConsumer<String, String> file) {
    WIDE_COUNTERS.forEach(
        (name, counter) ->
            file.accept(folder + "counters/" + name, count(port, counter, counter.wide())));
    NARROW_COUNTERS.forEach(
        (name, counter) ->
            file.accept(
                folder + "counters/" + name, count(port, counter, counter.narrow().orElseThrow())));
    // Readers expect this folder of an mlx5 adapter. The file says for how long counts are cached.
    file.accept(folder + "hw_counters/lifespan", Long.toString(SysfsMirror.REFRESH_MS));
  }

  private static String count(PortStatus port, Counter counter, Counter.Slot slot) {
    return Long.toUnsignedString(slot.saturate(port.counters.getOrDefault(counter, 0L)));
  }

  static String rate(Rate rate) {
    double gbps = RateCodes.nominalGbps(rate);
    return (int) gbps
        + (gbps % 1 == 0 ? "" : ".5")
        + " Gb/sec ("
        + rate.width().lanes()
        + "X "
        + rate.speed()
        + ")";
  }

  private static String guid(long guid) {
    String digits = HEX.toHexDigits(guid);
    return String.join(
        ":",
        digits.substring(0, 4),
        digits.substring(4, 8),
        digits.substring(8, 12),
        digits.substring(12));
  }
}
