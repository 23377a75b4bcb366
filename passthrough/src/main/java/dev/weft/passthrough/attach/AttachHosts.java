package dev.weft.passthrough.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.passthrough.sysfs.SysfsAdapter;
import dev.weft.simulator.LiveFabric;
import dev.weft.topology.EndPort;
import dev.weft.topology.Node;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the host that a program asks to run on, and lists its ports. */
public final class AttachHosts {
  /** The variable by which a program names its host, as under ibsim. */
  public static final String VARIABLE = "SIM_HOST";

  private static final Pattern NODE_ID = Pattern.compile("[HSR]-(\\p{XDigit}{16})");

  private static final Pattern FOLDER_NAME = Pattern.compile("(?!\\.)[\\p{Print}&&[^/]]+");

  // The most that libibumad's structures hold.
  private static final int MAX_PORT = 9;
  private static final int MAX_NAME_BYTES = 19;

  private final Topology topology;
  private final PortRef origin;

  /** Programs that name no host run on that of {@code origin}. */
  public AttachHosts(Topology topology, PortRef origin) {
    this.topology = topology;
    this.origin = origin;
  }

  /** Takes a name as {@code --on} does, or ibsim's id for a node, or a node's description. */
  PortRef find(String name) {
    Location location = Location.of(VARIABLE);
    try {
      return PortFinder.find(topology, name, location);
    } catch (InputException unknown) {
      Matcher id = NODE_ID.matcher(name);
      Predicate<Node> isMeant =
          id.matches()
              ? node -> node.guid() == Long.parseUnsignedLong(id.group(1), 16)
              : node -> node.description().equals(name);
      Node node = topology.nodes().stream().filter(isMeant).findFirst().orElseThrow(() -> unknown);
      return PortFinder.find(topology, node.name(), location);
    }
  }

  boolean hasEndPort(int node, int number) {
    return node >= 0
        && node < topology.nodes().size()
        && topology.nodes().get(node).endPorts().stream().anyMatch(port -> port.number() == number);
  }

  /**
   * All ports of a host, with the one that tools should use first. That is the one named or, if
   * only the host is, an Active one before one that merely has a link, as libibumad chooses.
   */
  List<PortRecord> describe(String name, LiveFabric fabric) {
    PortRef chosen = name.isEmpty() ? origin : find(name);
    String host = topology.node(chosen).host();
    boolean isPinned = !name.isEmpty() && !name.equals(host);
    return portsOf(host, fabric).stream()
        .sorted(
            Comparator.comparing((PortRecord port) -> isPinned && port.place().equals(chosen))
                .thenComparing(PortRecord::isActive)
                .thenComparing(PortRecord::hasLink)
                .thenComparing(port -> port.place().equals(chosen))
                .reversed())
        .toList();
  }

  /** The adapters of the host that a name means, under names that suit a folder. */
  List<SysfsAdapter> adapters(String name) {
    List<SysfsAdapter> adapters = new ArrayList<>();
    for (int index : nodesOf(topology.node(name.isEmpty() ? origin : find(name)).host())) {
      Node node = topology.nodes().get(index);
      String caName = caName(node, adapters.size());
      adapters.add(
          new SysfsAdapter(
              FOLDER_NAME.matcher(caName).matches() ? caName : "weft" + adapters.size(),
              index,
              node));
    }
    return adapters;
  }

  private int[] nodesOf(String host) {
    return IntStream.range(0, topology.nodes().size())
        .filter(index -> topology.nodes().get(index).host().equals(host))
        .toArray();
  }

  private List<PortRecord> portsOf(String host, LiveFabric fabric) {
    List<PortRecord> ports = new ArrayList<>();
    int adapters = 0;
    for (int index : nodesOf(host)) {
      Node node = topology.nodes().get(index);
      String caName = caName(node, adapters++);
      for (EndPort port : node.endPorts()) {
        if (port.number() <= MAX_PORT) {
          ports.add(PortRecord.read(new PortRef(index, port.number()), node, caName, fabric));
        }
      }
    }
    return ports;
  }

  private static String caName(Node node, int position) {
    return node.hca().getBytes(UTF_8).length <= MAX_NAME_BYTES ? node.hca() : "weft" + position;
  }
}
