package dev.weft.topology;

import java.util.ArrayList;
import java.util.List;

/**
 * A switch, one channel adapter of a host, or a router.
 *
 * @param name unique in its fabric; an adapter's is {@code host/hca}
 * @param description the node's NodeDescription, which need not be unique
 * @param portCount the number of physical ports, which are numbered from 1
 * @param enhancedPort0 whether a switch's management port has the full state machine of an end port
 * @param rate the best that its ports are capable of
 * @param endPorts port 0 of a switch, or every port of an end node in order
 * @param isGuidAssumed whether the node GUID only stands in for one that a capture did not give
 */
public record Node(
    NodeKind kind,
    String name,
    String description,
    long guid,
    long systemImageGuid,
    int vendorId,
    int deviceId,
    int portCount,
    boolean enhancedPort0,
    Rate rate,
    Mtu mtu,
    List<EndPort> endPorts,
    boolean isGuidAssumed,
    Firmware firmware) {
  public static final int MAX_PORTS = 254;
  public static final int MAX_DESCRIPTION_BYTES = 64;
  public static final String DEFAULT_HCA = "mlx5_0";
  public static final int MELLANOX = 0x0002c9;

  private static final int QUANTUM = 0xd2f0;
  private static final int CONNECTX_6 = 0x101b;

  public Node {
    endPorts = List.copyOf(endPorts);
  }

  /** A node whose firmware is unknown. */
  public Node(
      NodeKind kind,
      String name,
      String description,
      long guid,
      long systemImageGuid,
      int vendorId,
      int deviceId,
      int portCount,
      boolean enhancedPort0,
      Rate rate,
      Mtu mtu,
      List<EndPort> endPorts,
      boolean isGuidAssumed) {
    this(
        kind,
        name,
        description,
        guid,
        systemImageGuid,
        vendorId,
        deviceId,
        portCount,
        enhancedPort0,
        rate,
        mtu,
        endPorts,
        isGuidAssumed,
        Firmware.UNKNOWN);
  }

  /** A node with nothing said about it but its name and size. */
  public static Node plain(NodeKind kind, String name, int portCount, Rate rate) {
    long guid = Guids.forName(name);
    boolean isSwitch = kind == NodeKind.SWITCH;
    return new Node(
        kind,
        name,
        name.substring(0, Math.min(name.length(), MAX_DESCRIPTION_BYTES)).replace('/', ' '),
        guid,
        guid,
        MELLANOX,
        plainDeviceId(kind),
        portCount,
        isSwitch,
        rate,
        Mtu.DEFAULT,
        plainEndPorts(kind, guid, portCount),
        false);
  }

  public static int plainDeviceId(NodeKind kind) {
    return kind == NodeKind.SWITCH ? QUANTUM : CONNECTX_6;
  }

  /** End ports without LIDs, each with the node's GUID plus its own number. */
  public static List<EndPort> plainEndPorts(NodeKind kind, long guid, int portCount) {
    if (kind == NodeKind.SWITCH) {
      return List.of(new EndPort(0, guid, Lids.NONE, 0));
    }
    List<EndPort> ports = new ArrayList<>(portCount);
    for (int number = 1; number <= portCount; number++) {
      ports.add(new EndPort(number, guid + number, Lids.NONE, 0));
    }
    return ports;
  }

  /** Whether routes are balanced for a node: a router's traffic counts, as a host's does. */
  public static boolean carriesTraffic(NodeKind kind, String description) {
    return kind != NodeKind.SWITCH && !describesAggregationNode(description);
  }

  /** Whether a NodeDescription is that of the reduction engine built into some switches. */
  public static boolean describesAggregationNode(String description) {
    return description.contains("Aggregation Node");
  }

  public boolean isSwitch() {
    return kind == NodeKind.SWITCH;
  }

  /** Whether this is an adapter that users' traffic starts and ends at. */
  public boolean isHostAdapter() {
    return kind == NodeKind.CA && !describesAggregationNode(description);
  }

  /** The host that holds this adapter; for any other node, its own name. */
  public String host() {
    return PortSpec.host(name);
  }

  /** By custom, an adapter's description is its host's name, a space and its own name. */
  public static String hostDescribedBy(String description) {
    String text = description.strip();
    int space = text.indexOf(' ');
    return space < 0 ? text : text.substring(0, space);
  }

  /** The adapter's name within its host; for any other node, its own name. */
  public String hca() {
    return name.substring(name.indexOf('/') + 1);
  }

  /** Whether the node has this port. Only a switch has port 0. */
  public boolean hasPort(long number) {
    return number >= (isSwitch() ? 0 : 1) && number <= portCount;
  }

  /** The end port whose address the given port goes by. */
  public EndPort endPort(int port) {
    return endPorts.get(isSwitch() ? 0 : port - 1);
  }

  /** Whether the node GUID or that of any port is assumed. */
  public boolean hasAssumedGuids() {
    return isGuidAssumed || endPorts.stream().anyMatch(EndPort::isGuidAssumed);
  }

  /** The same device, known by other names and numbers. */
  public Node relabelled(
      String newName,
      String newDescription,
      long newGuid,
      long newSystemGuid,
      List<EndPort> newPorts) {
    return new Node(
        kind,
        newName,
        newDescription,
        newGuid,
        newSystemGuid,
        vendorId,
        deviceId,
        portCount,
        enhancedPort0,
        rate,
        mtu,
        newPorts,
        isGuidAssumed && newGuid == guid,
        firmware);
  }

  public Node withName(String newName) {
    return relabelled(newName, description, guid, systemImageGuid, endPorts);
  }

  public Node withMtu(Mtu newMtu) {
    return with(rate, newMtu);
  }

  public Node withFirmware(Firmware newFirmware) {
    return with(rate, mtu, newFirmware);
  }

  Node with(Rate newRate, Mtu newMtu) {
    return with(newRate, newMtu, firmware);
  }

  private Node with(Rate newRate, Mtu newMtu, Firmware newFirmware) {
    return new Node(
        kind,
        name,
        description,
        guid,
        systemImageGuid,
        vendorId,
        deviceId,
        portCount,
        enhancedPort0,
        newRate,
        newMtu,
        endPorts,
        isGuidAssumed,
        newFirmware);
  }
}
