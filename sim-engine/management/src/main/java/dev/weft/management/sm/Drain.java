package dev.weft.management.sm;

import dev.weft.topology.FarEnds;
import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.NodeIndex;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.PortSpec;
import dev.weft.topology.Topology;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The switches and links that routes are to keep away from, so that they can be serviced. */
public record Drain(Map<Part, Location> parts) {
  /** A switch by its name or GUID, and the port of its link, or 0 for the whole switch. */
  public record Part(String node, int port) {
    @Override
    public String toString() {
      return port == 0 ? node : node + ":" + port;
    }
  }

  public static final Drain NONE = new Drain(Map.of());

  /** One text or a list, each of the form {@code switches} or {@code switches:ports}. */
  public static final ValueType<Drain> TYPE =
      ValueType.listOf(ValueType.located(ValueType.text())).map(Drain::read);

  public Drain {
    parts = Collections.unmodifiableMap(new LinkedHashMap<>(parts));
  }

  public Drain with(Drain more) {
    Map<Part, Location> all = new LinkedHashMap<>(parts);
    all.putAll(more.parts);
    return new Drain(all);
  }

  public Drain without(Drain others) {
    Map<Part, Location> rest = new LinkedHashMap<>(parts);
    rest.keySet().removeAll(others.parts.keySet());
    return new Drain(rest);
  }

  /**
   * With GUIDs for a file's names, and each link by the same one of its ends. Refuses what cannot
   * be drained.
   */
  public Drain resolved(Topology topology) {
    Map<Part, Location> found = new LinkedHashMap<>();
    FarEnds farEnds = new FarEnds(topology);
    parts.forEach(
        (part, location) -> {
          PortRef end = new PortRef(switchOf(part, topology, location), part.port);
          if (part.port > topology.node(end).portCount()) {
            throw location.error(PortFinder.noSuchPort(topology.node(end), part.port));
          }
          Optional<Link> cable = part.port == 0 ? Optional.empty() : farEnds.cableAt(end);
          if (cable.filter(link -> !topology.node(link.otherEnd(end)).isSwitch()).isPresent()) {
            throw location.error(
                part + " leads to a host, and only links between switches can be drained");
          }
          PortRef first = cable.map(Link::a).orElse(end);
          found.put(new Part(Guids.format(topology.node(first).guid()), first.port()), location);
        });
    return new Drain(found);
  }

  @Override
  public String toString() {
    return Words.some(List.copyOf(parts.keySet()));
  }

  private static int switchOf(Part part, Topology topology, Location location) {
    List<Node> nodes = topology.nodes();
    int index =
        IntStream.range(0, nodes.size())
            .filter(i -> Guids.format(nodes.get(i).guid()).equals(part.node))
            .findFirst()
            .orElseGet(() -> NodeIndex.of(nodes).find(part.node, location).get(0));
    if (!nodes.get(index).isSwitch()) {
      throw location.error(
          Quotes.of(part.node)
              + " is no switch, and only switches and the links between them can be drained");
    }
    return index;
  }

  private static Drain read(List<Located<String>> items) {
    Map<Part, Location> parts = new LinkedHashMap<>();
    for (Located<String> item : items) {
      PortSpec spec = PortSpec.parse(item.value().strip());
      List<String> ports =
          spec.port().map(text -> Hostlist.expand(text, item.location())).orElse(List.of());
      if (!ports.stream().allMatch(port -> port.matches("[1-9]\\d{0,2}"))) {
        throw item.location()
            .error(
                "expected switches or their ports, as in spine[1-2] or leaf1:[33-34], but found "
                    + Quotes.of(item.value())
                    + "; write several as a list");
      }
      for (String name : Hostlist.expandNodes(spec.node(), item.location())) {
        String node =
            name.matches("0[xX]\\p{XDigit}{1,16}")
                ? Guids.format(Long.parseUnsignedLong(name.substring(2), 16))
                : name;
        (ports.isEmpty() ? List.of("0") : ports)
            .forEach(port -> parts.put(new Part(node, Integer.parseInt(port)), item.location()));
      }
    }
    return new Drain(parts);
  }
}
