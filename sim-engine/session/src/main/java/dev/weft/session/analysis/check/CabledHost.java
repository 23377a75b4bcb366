package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.topology.capture.NodeNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A host, and its ports in this subnet.
 *
 * @param ports in the order of their adapters' names, which is that of the rails
 * @param labels what the host calls each of those ports, such as {@code mlx5_0:1}
 */
record CabledHost(String name, List<SubnetPort> ports, List<String> labels) {
  static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern HOST_AND_ADAPTER =
      Pattern.compile("([\\w.+-]+) +([\\w.+-]*\\d)(?: +\\(.*\\))?");

  /** By name. Adapters that do not tell which host they are in are left out. */
  static List<CabledHost> all(CheckContext check) {
    Map<String, Map<String, SubnetPort>> hosts = new TreeMap<>();
    Set<String> ambiguous = new HashSet<>();
    for (SubnetPort port : check.subnet.endPorts()) {
      if (PortFacts.isHost(port.node()) && port.peer() != null) {
        String[] name = hostAndAdapter(check, port.node());
        if (name.length == 2
            && hosts
                    .computeIfAbsent(name[0], unseen -> new HashMap<>())
                    .put(name[1] + ":" + port.number(), port)
                != null) {
          ambiguous.add(name[0]);
        }
      }
    }
    hosts.keySet().removeAll(ambiguous);
    return hosts.entrySet().stream().map(host -> of(host.getKey(), host.getValue())).toList();
  }

  /** Whether neither its description, a file nor a name map gives the adapter a name of its own. */
  static boolean goesByGuid(CheckContext check, SubnetNode adapter) {
    return check.name(adapter).startsWith(NodeNames.id(adapter.kind(), adapter.guid()));
  }

  /** The host in a description such as "node1 mlx5_0", or "node1" alone. */
  static Optional<String> describedHost(SubnetNode adapter) {
    String text = adapter.description().strip();
    Matcher both = HOST_AND_ADAPTER.matcher(text);
    return both.matches()
        ? Optional.of(both.group(1))
        : Optional.of(text).filter(word -> word.matches("[\\w.+-]+"));
  }

  int size() {
    return ports.size();
  }

  /** The node at the far end of each port. */
  List<SubnetNode> leaves() {
    return ports.stream().map(port -> port.farEnd().node()).toList();
  }

  /** What hosts of one kind have in common: a name but for its numbers, and a model of adapter. */
  String family() {
    return NUMBER.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("#")
        + " "
        + ports.get(0).node().info().get(NodeInfo.DEVICE_ID);
  }

  boolean usesOnePortOfEachAdapter() {
    return ports.stream().map(SubnetPort::node).distinct().count() == size();
  }

  private static String[] hostAndAdapter(CheckContext check, SubnetNode adapter) {
    if (!goesByGuid(check, adapter)) {
      return check.name(adapter).split("/", 2);
    }
    Matcher both = HOST_AND_ADAPTER.matcher(adapter.description().strip());
    return both.matches() ? new String[] {both.group(1), both.group(2)} : new String[0];
  }

  private static CabledHost of(String name, Map<String, SubnetPort> ports) {
    List<String> labels =
        ports.keySet().stream()
            .sorted(
                Comparator.comparing(CabledHost::padded).thenComparing(Comparator.naturalOrder()))
            .toList();
    return new CabledHost(
        name, labels.stream().map(label -> requireNonNull(ports.get(label))).toList(), labels);
  }

  /** So that mlx5_10 follows mlx5_9. */
  private static String padded(String label) {
    return NUMBER
        .matcher(label)
        .replaceAll(
            number -> "0".repeat(Math.max(0, 8 - number.group().length())) + number.group());
  }
}
