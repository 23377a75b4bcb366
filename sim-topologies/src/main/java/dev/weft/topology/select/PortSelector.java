package dev.weft.topology.select;

import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.NodeIndex;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.PortSpec;
import dev.weft.topology.Topology;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the nodes and ports that a step names. Every part of a name may be a hostlist. */
public final class PortSelector {
  /** The name of one thing that is not in the fabric, such as a step. */
  public static final ValueType<Located<String>> ONE = ValueType.located(ValueType.text());

  /** Names in one text or in a list, which becomes one text. */
  public static final ValueType<Located<String>> TYPE =
      ValueType.located(
          ValueType.either(
              ValueType.text(), ValueType.listOf(ValueType.text()).map(PortSelector::join)));

  /** Joins the items of a list. With a comma, {@code [a, b:1]} would mean port 1 of both. */
  private static final String ITEM_SEPARATOR = ";";

  /** A name with its adapter and port, up to a comma or a space that is outside brackets. */
  private static final Pattern TERM =
      Pattern.compile("(?:\\s*+[:/]\\s*+|\\[[^\\]]*+\\]?|[^\\s,\\[:/]++)++");

  private final Topology topology;

  private final NodeIndex<Integer> index;

  public PortSelector(Topology topology) {
    this.topology = topology;
    index = NodeIndex.of(topology.nodes());
  }

  /** Whether the text names single ports, and not whole nodes. */
  public static boolean hasPortNumbers(Located<String> text) {
    return PortSpec.parse(text.value()).port().isPresent();
  }

  public Topology topology() {
    return topology;
  }

  public String of(PortRef port) {
    return topology.name(port);
  }

  public String of(Link link) {
    return topology.name(link);
  }

  /** Switches, adapters, or all the adapters of hosts. */
  public List<Integer> nodes(Located<String> text) {
    if (hasPortNumbers(text)) {
      throw text.location()
          .error("expected a switch or a host, but " + Quotes.of(text.value()) + " is a port");
    }
    return parts(text).stream()
        .flatMap(part -> Hostlist.expandNodes(part.value(), part.location()).stream())
        .flatMap(name -> called(name, text.location()).stream())
        .distinct()
        .toList();
  }

  /** A node without a port number stands for all its physical ports. */
  public List<PortRef> ports(Located<String> text) {
    return parts(text).stream().flatMap(part -> portsOfPart(part).stream()).distinct().toList();
  }

  /**
   * Cuts a text into parts of the form {@code hosts/hcas:ports}. So {@code a,b/mlx5_0} and {@code
   * leaf:1,2} are one part each, and {@code a/mlx5_0,b/mlx5_1} is two.
   */
  public List<Located<String>> parts(Located<String> text) {
    List<Located<String>> parts = new ArrayList<>();
    for (String item : text.value().split(ITEM_SEPARATOR, -1)) {
      int start = 0;
      int end = 0;
      boolean hasHca = false;
      boolean hasPort = false;
      for (Matcher term = TERM.matcher(item); term.find(); end = term.end()) {
        String words = term.group();
        if (hasPort ? !isPortNumbers(words) : hasHca && isOfAnotherNode(words, text.location())) {
          parts.add(new Located<>(item.substring(start, end).strip(), text.location()));
          start = term.start();
          hasHca = false;
          hasPort = false;
        }
        hasHca |= PortSpec.parse(words).hasHca();
        hasPort |= PortSpec.parse(words).port().isPresent();
      }
      parts.add(new Located<>(item.substring(start).strip(), text.location()));
    }
    return parts;
  }

  private static String join(List<String> items) {
    boolean arePlain = items.stream().allMatch(item -> PortSpec.parse(item).precision() == 0);
    return String.join(arePlain ? "," : ITEM_SEPARATOR, items);
  }

  private static boolean isPortNumbers(String term) {
    return term.matches("[\\d\\[\\],\\s-]+");
  }

  /** After an adapter, a word is a further adapter of the same hosts unless it is a node's name. */
  private boolean isOfAnotherNode(String term, Location location) {
    PortSpec name = PortSpec.parse(term);
    return name.hasHca() || !index.all(Hostlist.expand(name.node(), location).get(0)).isEmpty();
  }

  private List<PortRef> portsOfPart(Located<String> text) {
    PortSpec name = PortSpec.parse(text.value());
    List<Integer> nodes = nodes(new Located<>(name.node(), text.location()));
    if (name.port().isEmpty()) {
      return nodes.stream().flatMap(this::physicalPorts).toList();
    }
    List<String> numbers =
        Hostlist.expand(name.port().get().strip(), text.location()).stream().distinct().toList();
    return nodes.stream()
        .flatMap(node -> numbers.stream().map(number -> numbered(node, number, text.location())))
        .toList();
  }

  public PortRef port(Located<String> text) {
    List<PortRef> ports = ports(text);
    if (ports.size() != 1) {
      throw text.location()
          .error(
              "%s is %s ports; name one, as in %s",
              Quotes.of(text.value()), ports.size(), of(ports.get(0)));
    }
    return ports.get(0);
  }

  /** The ports that hold the addresses of what is named: port 0 for a switch. */
  public List<PortRef> endPorts(Located<String> text) {
    return ports(text).stream()
        .map(port -> topology.node(port).isSwitch() ? new PortRef(port.node(), 0) : port)
        .distinct()
        .toList();
  }

  /** The same as {@link #ports}, for what only a host can do. */
  public List<PortRef> hostPorts(Located<String> text) {
    List<PortRef> ports = ports(text);
    for (PortRef port : ports) {
      if (topology.node(port).kind() != NodeKind.CA) {
        throw text.location().error(topology.node(port).name() + " is not a host");
      }
    }
    return ports;
  }

  /** The port at which software on a host or a switch attaches. */
  public PortRef attachment(Located<String> text) {
    return PortFinder.find(topology, text.value(), text.location());
  }

  private List<Integer> called(String name, Location location) {
    List<Integer> nodes = index.all(name);
    if (nodes.isEmpty()) {
      throw location.error(index.noSuchNode(name));
    }
    return nodes;
  }

  private Stream<PortRef> physicalPorts(int node) {
    return IntStream.rangeClosed(1, topology.nodes().get(node).portCount())
        .mapToObj(number -> new PortRef(node, number));
  }

  private PortRef numbered(int nodeIndex, String number, Location location) {
    Node node = topology.nodes().get(nodeIndex);
    int value = number.matches("\\d{1,3}") ? Integer.parseInt(number) : -1;
    if (!node.hasPort(value)) {
      throw location.error(PortFinder.noSuchPort(node, Quotes.of(number)));
    }
    return new PortRef(nodeIndex, value);
  }
}
