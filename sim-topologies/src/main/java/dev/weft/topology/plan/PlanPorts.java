package dev.weft.topology.plan;

import dev.weft.topology.FarEnds;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out which port of a fabric each end of a plan means. */
final class PlanPorts {
  static final int ABSENT = -1;

  /** {@code node} is its index in the fabric, or {@link #ABSENT}. */
  record Port(int node, String name, NodeKind kind, int number) {}

  private static final int UNSTATED = -1;
  private static final Pattern NUMBERED =
      Pattern.compile("(?i)(IB ?)?(?:P(?:ort)? ?)?(\\d{1,9})(?:[.,]0+)?");
  private static final Pattern BLADE =
      Pattern.compile("(?i)Blade ?(\\d{1,3})[_ ]Port ?(\\d{1,3})/(\\d{1,9})");
  private static final Pattern ADAPTER =
      Pattern.compile("(?i)(?:(.+?) )??([\\w.+-]+)(?:(?: Port |[:/])(\\d{1,9}))?");

  /** As Linux names an IPoIB interface, which is counted from 0. */
  private static final Pattern INTERFACE = Pattern.compile("(?i)ib\\d+");

  private final Topology fabric;
  private final FarEnds farEnds;
  private final DeviceIndex devices;

  /** By device, in lower case: what the plan calls its ports. */
  private final Map<String, Set<String>> planned = new HashMap<>();

  PlanPorts(CablingPlan plan, Topology fabric) {
    this.fabric = fabric;
    farEnds = new FarEnds(fabric);
    devices = new DeviceIndex(fabric.nodes());
    plan.rows().stream()
        .flatMap(row -> Stream.of(row.start(), row.end()))
        .forEach(
            end ->
                planned
                    .computeIfAbsent(DeviceIndex.folded(device(end)), key -> new HashSet<>())
                    .add(DeviceIndex.folded(end.port())));
  }

  Port find(CablingPlan.End end, Location at) {
    Port port = lookUp(device(end), end.port(), at);
    if (port.number < 1 || port.number > Node.MAX_PORTS) {
      throw at.error(
          "%s is no port: they are numbered from 1 to %d", Quotes.of(end.port()), Node.MAX_PORTS);
    }
    return port;
  }

  /** Some plans repeat the port after the host, as in {@code n1 IB Port 2}. */
  private static String device(CablingPlan.End end) {
    String suffix = " " + end.port();
    return end.port().startsWith("IB ") && end.device().endsWith(suffix)
        ? end.device().substring(0, end.device().length() - suffix.length())
        : end.device();
  }

  private Port lookUp(String device, String port, Location at) {
    Matcher blade = BLADE.matcher(port);
    if (blade.matches()) {
      String chip = new DirectorChip(device, true, number(blade, 1), number(blade, 2)).name();
      return port(devices.node(chip, at), chip, NodeKind.SWITCH, number(blade, 3));
    }
    Matcher numbered = NUMBERED.matcher(port);
    if (numbered.matches() && !INTERFACE.matcher(port).matches()) {
      return numbered(device, numbered.group(1) != null, number(numbered, 2), at);
    }
    return adapter(device, port, at);
  }

  private Port numbered(String device, boolean isOfHost, int number, Location at) {
    String host = devices.host(device, at);
    List<String> own = devices.adapters(host);
    Optional<Integer> node =
        devices
            .node(device, at)
            .filter(index -> own.isEmpty() || !fabric.nodes().get(index).isHostAdapter());
    if (node.isPresent() || (own.isEmpty() && !isOfHost) || number < 1) {
      return port(node, device, NodeKind.SWITCH, number);
    }
    Optional<Integer> only =
        own.size() == 1 ? devices.node(host + "/" + own.get(0), at) : Optional.empty();
    int count = highestNumber(device);
    if (only.isPresent() && fabric.nodes().get(only.get()).portCount() >= count) {
      return port(only, host, NodeKind.CA, number);
    }
    List<String> adapters = devices.adapters(host, count);
    String name =
        host + "/" + (number <= adapters.size() ? adapters.get(number - 1) : "IB-Port-" + number);
    return port(devices.node(name, at), name, NodeKind.CA, UNSTATED);
  }

  private int highestNumber(String device) {
    return portsOf(device).stream()
        .map(NUMBERED::matcher)
        .filter(Matcher::matches)
        .mapToInt(port -> number(port, 2))
        .max()
        .orElse(1);
  }

  private Port adapter(String device, String port, Location at) {
    Matcher parts = ADAPTER.matcher(port);
    if (!parts.matches()) {
      throw unknownPort(device, port, at);
    }
    String hca = parts.group(2);
    int number = parts.group(3) == null ? UNSTATED : number(parts, 3);
    String host = devices.host(device, at);
    boolean repeatsHost = device.equalsIgnoreCase(parts.group(1));
    boolean isOwn = repeatsHost || parts.group(1) == null;
    Optional<Integer> node = isOwn ? devices.node(host + "/" + hca, at) : Optional.empty();
    node = node.or(() -> devices.node(isOwn ? device + " " + hca : parts.group(1) + " " + hca, at));
    List<String> own = devices.adapters(host);
    if (node.isEmpty()) {
      boolean isSwitch =
          own.isEmpty()
              && devices
                  .node(device, at)
                  .filter(index -> fabric.nodes().get(index).isSwitch())
                  .isPresent();
      if (isSwitch || !isOwn || !(repeatsHost || hca.matches("\\p{Alpha}.*\\d"))) {
        throw unknownPort(device, port, at);
      }
      // A plan need not know what the driver calls a host's only adapter.
      if (own.size() == 1 && portsOf(device).size() == 1) {
        node =
            devices
                .node(host + "/" + own.get(0), at)
                .filter(index -> !isSibling(fabric.nodes().get(index), hca));
      }
    }
    return port(node, host + "/" + hca, NodeKind.CA, number);
  }

  /**
   * Whether an adapter calls itself as the plan calls another, but for the number: mlx5_1 for
   * mlx5_0.
   */
  private static boolean isSibling(Node adapter, String planned) {
    return adapter.description().endsWith(adapter.hca())
        && adapter.hca().replaceAll("\\d+$", "").equalsIgnoreCase(planned.replaceAll("\\d+$", ""));
  }

  private Set<String> portsOf(String device) {
    return planned.getOrDefault(DeviceIndex.folded(device), Set.of());
  }

  private Port port(Optional<Integer> found, String name, NodeKind kind, int number) {
    if (found.isEmpty()) {
      return new Port(ABSENT, name, kind, number == UNSTATED ? 1 : number);
    }
    int index = found.get();
    Node node = fabric.nodes().get(index);
    int firstCabled =
        IntStream.rangeClosed(1, node.portCount())
            .filter(port -> farEnds.of(new PortRef(index, port)).isPresent())
            .findFirst()
            .orElse(1);
    return new Port(index, node.name(), node.kind(), number == UNSTATED ? firstCabled : number);
  }

  private static int number(Matcher matcher, int group) {
    return Integer.parseInt(matcher.group(group));
  }

  private static InputException unknownPort(String device, String port, Location at) {
    return at.error(
        "%s is no port of %s; write a switch's as 'Port 21' or 'Blade 02_Port 1/15', by the number that ibnetdiscover shows, and a host's as 'HOST mlx5_0' or 'IB Port 1'",
        Quotes.of(port), Quotes.of(device));
  }
}
