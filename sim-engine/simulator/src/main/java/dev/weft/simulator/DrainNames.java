package dev.weft.simulator;

import dev.weft.management.sm.Drain;
import dev.weft.topology.FarEnds;
import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.NodeIndex;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads a drain by a fabric file's names, which a manager does not know. */
public final class DrainNames {
  private DrainNames() {}

  /**
   * With GUIDs for a file's names, and each link by the same one of its ends. Refuses what cannot
   * be drained.
   */
  public static Drain resolve(Drain drain, Topology topology) {
    Map<Drain.Part, Location> found = new LinkedHashMap<>();
    FarEnds farEnds = new FarEnds(topology);
    drain
        .parts()
        .forEach(
            (part, location) -> {
              PortRef end = new PortRef(switchOf(part, topology, location), part.port());
              if (part.port() > topology.node(end).portCount()) {
                throw location.error(PortFinder.noSuchPort(topology.node(end), part.port()));
              }
              Optional<Link> cable = part.port() == 0 ? Optional.empty() : farEnds.cableAt(end);
              if (cable.filter(link -> !topology.node(link.otherEnd(end)).isSwitch()).isPresent()) {
                throw location.error(
                    part + " leads to a host, and only links between switches can be drained");
              }
              PortRef first = cable.map(Link::a).orElse(end);
              found.put(
                  new Drain.Part(Guids.format(topology.node(first).guid()), first.port()),
                  location);
            });
    return new Drain(found);
  }

  private static int switchOf(Drain.Part part, Topology topology, Location location) {
    List<Node> nodes = topology.nodes();
    int index =
        IntStream.range(0, nodes.size())
            .filter(i -> Guids.format(nodes.get(i).guid()).equals(part.node()))
            .findFirst()
            .orElseGet(() -> NodeIndex.of(nodes).find(part.node(), location).get(0));
    if (!nodes.get(index).isSwitch()) {
      throw location.error(
          Quotes.of(part.node())
              + " is no switch, and only switches and the links between them can be drained");
    }
    return index;
  }
}
