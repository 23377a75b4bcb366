package dev.weft.management.qos;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.PartitionKeys;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The end ports that a QoS policy gives one name. A port is in it if any part names the port.
 *
 * @param names ports by their nodes' descriptions
 * @param partitions the numbers of partitions, whose full and limited members are in it
 * @param nodeTypes some of {@link #NODE_TYPES}
 */
public record PortGroup(
    Ranges guids, Set<PortName> names, Ranges partitions, Set<String> nodeTypes) {
  static final List<String> NODE_TYPES = List.of("ca", "switch", "router", "all", "self");

  /** Written as {@code DESCRIPTION/P1}. */
  public record PortName(String description, int number) {}

  /** {@code keys} are the port's P_Keys, and {@code self} is the manager's port. */
  boolean contains(SubnetPort port, List<Integer> keys, SubnetPort self) {
    return guids.contains(port.guid())
        || nodeTypes.contains("all")
        || nodeTypes.contains(port.node().kind().name().toLowerCase(Locale.ROOT))
        || (nodeTypes.contains("self") && port.equals(self))
        || keys.stream().anyMatch(key -> partitions.contains(PartitionKeys.partition(key)))
        || isNamed(port);
  }

  /** All ports of a switch have the GUID of its port 0, so any of them stands for that. */
  private boolean isNamed(SubnetPort port) {
    String description = port.node().description();
    return port.node().isSwitch()
        ? names.stream().anyMatch(name -> name.description.equals(description))
        : names.contains(new PortName(description, port.number()));
  }
}
