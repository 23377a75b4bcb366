package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SwitchGroups;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.mad.smp.PortGroups;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ports by which the switches of an {@link Inspection} send packets, by their numbers in its
 * tables.
 */
final class SwitchExits {
  private static final byte[] NONE = {};

  private final SwitchTables[] tables;
  private final Map<SubnetNode, Integer> numbers;
  private final @Nullable SwitchGroups[] groups;
  private final boolean hasDeadPorts;
  private @Nullable LiveGroups latest;

  SwitchExits(Inspection inspection, Map<SubnetNode, Integer> numbers) {
    this.numbers = numbers;
    tables = inspection.tables.toArray(SwitchTables[]::new);
    groups = new SwitchGroups[tables.length];
    inspection.portGroups.forEach((node, held) -> groups[requireNonNull(numbers.get(node))] = held);
    hasDeadPorts =
        inspection.portGroups.entrySet().stream()
            .anyMatch(held -> hasDeadPort(held.getKey(), held.getValue().groups()));
  }

  /** Whether any group has a port that is down. If not, no switch goes round anything. */
  boolean hasDeadPorts() {
    return hasDeadPorts;
  }

  boolean isDown(int sw, int port) {
    return LiveGroups.isDown(tables[sw].node().port(port));
  }

  /** The ports of a LID's group, live or not, or none if it follows the LFT. */
  byte[] group(int sw, int lid) {
    SwitchGroups held = groups[sw];
    return held == null ? NONE : held.groups().choices(lid, tables[sw].outputPort(lid));
  }

  /** For packets that keep their order: MADs, and those of SLs that are not adaptive. */
  int steady(int sw, int lid) {
    int usual = tables[sw].outputPort(lid);
    return hasDeadPorts ? live(lid).steadyPort(tables[sw].node(), usual) : usual;
  }

  /** For packets that choose. There is at least one, though it may be no port. */
  byte[] adaptive(int sw, int lid) {
    SwitchGroups held = groups[sw];
    byte[] ports = held == null || held.levels() == 0 ? NONE : group(sw, lid);
    if (hasDeadPorts && ports.length > 0) {
      ports = pack(live(lid).livePorts(tables[sw].node()));
    }
    return ports.length == 0 ? PortGroups.only(steady(sw, lid)) : ports;
  }

  /** Ports as unsigned bytes. */
  static byte[] pack(IntStream ports) {
    ByteArrayOutputStream group = new ByteArrayOutputStream();
    ports.forEach(group::write);
    return group.toByteArray();
  }

  private LiveGroups live(int lid) {
    if (latest == null || latest.lid() != lid) {
      latest =
          new LiveGroups(
              lid, node -> node.isSwitch() ? group(requireNonNull(numbers.get(node)), lid) : NONE);
    }
    return latest;
  }

  private static boolean hasDeadPort(SubnetNode node, PortGroups held) {
    return IntStream.range(1, held.groups())
        .flatMap(group -> LiveGroups.numbers(held.portsOf(group)))
        .anyMatch(port -> LiveGroups.isDown(node.port(port)));
  }
}
