package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.Guids;
import dev.weft.topology.PortSpec;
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
import java.util.Set;
import java.util.stream.Collectors;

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

  /** Both ends of each link that this takes out of use. */
  public Set<SubnetPort> portsIn(Subnet subnet) {
    if (parts.isEmpty()) {
      return Set.of();
    }
    DrainedLinks.mark(subnet, this, problem -> {}, part -> false);
    return subnet.linkedPorts().stream().filter(SubnetPort::isDrained).collect(Collectors.toSet());
  }

  @Override
  public String toString() {
    return Words.some(List.copyOf(parts.keySet()));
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
